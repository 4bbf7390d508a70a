//! CUDA's IPC. The driver shares mapped memory only as a file descriptor, which does not fit in a handle.
//! So the handle names a socket, on which the process that has the memory gives the descriptor out.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::time::SystemTime;
use std::{array, process};

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, Allocation, Protection};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};

use super::Guard;
use super::accounts::Owner;
use super::table::Block;
use crate::driver::memory::{self, Memory};
use crate::driver::{ContextHandle, Result};
use crate::fault::PATIENCE;
use crate::{background, lock};

/// A `CUipcMemHandle`.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Handle([[u8; 8]; 8]);

/// A handle that is open. Opening it again gives the same address.
pub struct Import {
    handle: Handle,
    context: ContextHandle,
    address: Address,
    count: usize,
}

/// How a handle begins that is not the driver's.
const MARK: u64 = u64::from_ne_bytes(*b"cukitIPC");

impl Handle {
    pub fn is_guarded(self) -> bool {
        u64::from_ne_bytes(self.0[0]) == MARK
    }
}

impl Guard {
    /// The handle of the allocation that holds an address, if that has pages.
    pub fn export(&'static self, address: Address) -> Option<Result<Handle>> {
        let has_pages = |block: &&mut Block| block.pages.is_some();
        let Allocation { id, bytes, mapped, .. } =
            self.heap().table.holding(address).filter(has_pages)?.allocation.clone();
        let Some(socket) = *self.socket.get_or_init(|| self.listen().ok()) else {
            self.give_up("--guard cannot open a socket, which it needs to share memory");
            return Some(Err(code::UNKNOWN));
        };
        let pid = process::id().into();
        let words = [MARK, pid, socket, id, bytes.start, bytes.end, mapped.start, mapped.end];
        Some(Ok(Handle(words.map(u64::to_ne_bytes))))
    }

    pub fn open(&self, handle: Handle) -> Result<Address> {
        let (context, mut imports) = (ContextHandle::CURRENT.or_current()?, lock(&self.imports));
        imports.retain(|import| self.allocation_at(import.address).is_some());
        if let Some(known) =
            imports.iter_mut().find(|it| (it.handle, it.context) == (handle, context))
        {
            known.count += 1;
            return Ok(known.address);
        }
        let address = self.import(handle, context)?;
        imports.push(Import { handle, context, address, count: 1 });
        Ok(address)
    }

    /// Gives how often an address is still open, if it is one that [`Self::open`] gave.
    pub fn close(&self, address: Address) -> Option<usize> {
        let mut imports = lock(&self.imports);
        let import = imports.iter_mut().find(|it| it.address == address && it.count > 0)?;
        import.count -= 1;
        Some(import.count)
    }

    /// Maps another process's allocation, with gaps of its own.
    fn import(&self, handle: Handle, context: ContextHandle) -> Result<Address> {
        let [_, pid, socket, id, start, end, first, last] = handle.0.map(u64::from_ne_bytes);
        // The driver says so too of a process's own handle.
        let is_own = pid == u64::from(process::id()) && self.socket.get() == Some(&Some(socket));
        let checker =
            self.checker(context).filter(|_| !is_own).ok_or(code::DEVICE_UNINITIALIZED)?;
        let file = ask(pid, socket, id, start).map_err(|error| {
            self.warn(&format!("--guard cannot get the memory of process {pid}: {error}"));
            code::INVALID_VALUE
        })?;
        let (owner, made) = (Owner::Context(context), self.now());
        let (memory, token) = (Memory::import(file.as_fd())?, memory::allocate(1)?);
        let pages = self.heap().map(owner, checker.device, memory, last - first);
        let pages = pages.inspect_err(|_| _ = memory::free(token))?;
        let (mapped, reserved) = (pages.mapped(), pages.reserved());
        let bytes = mapped.start + (start - first)..mapped.start + (end - first);
        let (id, start) = (self.count(Protection::Pages), bytes.start);
        let allocation = Allocation { id, bytes, mapped, reserved, made, ..Allocation::default() };
        self.heap().add(Block::new(allocation, owner, checker, token, Some(pages)));
        Ok(start)
    }

    /// Gives the socket's name.
    fn listen(&'static self) -> io::Result<u64> {
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = time.as_secs() << 30 | u64::from(time.subsec_nanos());
        let listener = UnixListener::bind_addr(&address_of(process::id().into(), name)?)?;
        background::spawn(move || {
            listener.incoming().flatten().for_each(|client| _ = self.answer(&client));
        })?;
        Ok(name)
    }

    fn answer(&self, mut client: &UnixStream) -> io::Result<()> {
        // An abstract socket has no permissions of its own.
        if net::sockopt::socket_peercred(client)?.uid != rustix::process::geteuid() {
            return Ok(());
        }
        let mut question = [[0; 8]; 2];
        client.set_read_timeout(Some(PATIENCE))?;
        client.read_exact(question.as_flattened_mut())?;
        let [id, start] = question.map(u64::from_ne_bytes);
        let export = |block: &mut Block| {
            let memory = &block.pages.as_ref()?.mapping.as_ref()?.memory;
            (block.allocation.id == id).then(|| memory.export().ok())?
        };
        let Some(file) = self.heap().table.holding(start).and_then(export) else { return Ok(()) };
        let (files, mut space) = ([file.as_fd()], room_for_a_file());
        let mut message = SendAncillaryBuffer::new(&mut space);
        message.push(SendAncillaryMessage::ScmRights(&files));
        net::sendmsg(client, &[IoSlice::new(&[0])], &mut message, SendFlags::NOSIGNAL)?;
        Ok(())
    }
}

fn ask(pid: u64, socket: u64, id: u64, start: Address) -> io::Result<OwnedFd> {
    let mut owner = UnixStream::connect_addr(&address_of(pid, socket)?)?;
    owner.write_all([id, start].map(u64::to_ne_bytes).as_flattened())?;
    let mut space = room_for_a_file();
    let mut message = RecvAncillaryBuffer::new(&mut space);
    rustix::io::retry_on_intr(|| {
        let flags = RecvFlags::CMSG_CLOEXEC;
        net::recvmsg(&owner, &mut [IoSliceMut::new(&mut [0])], &mut message, flags)
    })?;
    let file = message.drain().find_map(|part| match part {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    file.ok_or_else(|| io::Error::other("it has been freed, or is another user's"))
}

fn address_of(pid: u64, socket: u64) -> io::Result<SocketAddr> {
    SocketAddr::from_abstract_name(format!("cukit-guard-{pid}-{socket}"))
}

fn room_for_a_file() -> [MaybeUninit<u8>; rustix::cmsg_space!(ScmRights(1))] {
    array::from_fn(|_| MaybeUninit::uninit())
}
