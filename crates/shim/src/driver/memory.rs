//! The driver's virtual memory, pools and pointers. A `size_t` is a `u64` here, as an address is.

use std::ffi::{c_int, c_uint, c_void};
use std::ops::Range;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use cukit_cuda::status::code;
use cukit_protocol::guard::Address;

#[allow(clippy::wildcard_imports, reason = "the entry points")]
use super::*;

const ON_DEVICE: c_int = 1;
const PINNED: c_int = 1;
const FILE_DESCRIPTOR: c_int = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Pool(usize);

/// A `CUmemAccessDesc`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Access {
    pub location: [c_int; 2],
    flags: c_uint,
}

/// A `CUmemAllocationProp`, or the start of a `CUmemPoolProps`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Properties {
    kind: c_int,
    handle_types: c_int,
    location: [c_int; 2],
    for_windows: usize,
    /// An allocation's flags, or a pool's greatest size.
    rest: [u8; 8],
}

/// What it takes to map memory on one device.
#[derive(Clone, Copy)]
pub struct Device {
    properties: Properties,
    pub page: u64,
    pub total: u64,
}

/// Addresses that nothing else will get.
pub struct Reservation(pub Range<Address>);

/// Physical memory.
pub struct Memory(u64);

pub struct Mapping {
    pub bytes: Range<Address>,
    pub memory: Memory,
}

impl Access {
    pub fn of(device: c_int, is_granted: bool) -> Self {
        const READ_AND_WRITE: c_uint = 3;
        Self { location: [ON_DEVICE, device], flags: if is_granted { READ_AND_WRITE } else { 0 } }
    }
}

impl Properties {
    fn plain(device: c_int) -> Self {
        Self { kind: PINNED, location: [ON_DEVICE, device], ..Self::default() }
    }

    /// The device of a pool that is neither shared with other processes nor limited.
    pub fn device_if_plain(&self) -> Option<c_int> {
        Some(self.location[1]).filter(|&device| *self == Self::plain(device))
    }
}

impl Device {
    /// Its memory can be shared with other processes and with network cards, as that of `cuMemAlloc` can.
    pub fn new(ordinal: c_int) -> Result<Self> {
        const HAS_FILE_DESCRIPTORS: c_int = 103;
        const HAS_RDMA: c_int = 110;
        // SAFETY: each call only writes its number.
        unsafe {
            let has = |what| output(|value| cuDeviceGetAttribute(value, what, ordinal)) == Ok(1);
            let mut properties = Properties::plain(ordinal);
            properties.handle_types = if has(HAS_FILE_DESCRIPTORS) { FILE_DESCRIPTOR } else { 0 };
            properties.rest[1] = has(HAS_RDMA).into();
            let page = output(|page| cuMemGetAllocationGranularity(page, &properties, 0))?;
            Ok(Self { properties, page, total: output(|all| cuDeviceTotalMem_v2(all, ordinal))? })
        }
    }

    pub fn create(&self, size: u64) -> Result<Memory> {
        // SAFETY: the call only writes the handle.
        output(|memory| unsafe { cuMemCreate(memory, size, &self.properties, 0) }).map(Memory)
    }
}

/// Of the current context's device.
pub fn free_bytes() -> Result<u64> {
    // SAFETY: the call only writes the numbers.
    output(|free| unsafe { cuMemGetInfo_v2(free, &mut 0) })
}

pub fn allocate(size: u64) -> Result<Address> {
    // SAFETY: the call only writes the address.
    output(|address| unsafe { cuMemAlloc_v2(address, size) })
}

pub fn free(address: Address) -> Result {
    // SAFETY: the driver checks the address.
    unsafe { cuMemFree_v2(address) }
}

/// Whether the driver has forgotten an allocation, as it does at the end of its context.
pub fn is_gone(address: Address) -> bool {
    const MEMORY_TYPE: c_int = 2;
    let mut kind: c_uint = 0;
    // SAFETY: that attribute is such a number.
    unsafe { attribute(address, MEMORY_TYPE, (&raw mut kind).cast()) == Err(code::INVALID_VALUE) }
}

/// # Safety
/// `value` has room for that attribute.
pub unsafe fn attribute(address: Address, attribute: c_int, value: *mut c_void) -> Result {
    // SAFETY: the caller vouches for it.
    unsafe { cuPointerGetAttribute(value, attribute, address) }
}

/// Lets the current context's kernels use `words`, until that ends. Gives their address there.
pub fn share_with_device<T>(words: &'static T) -> Result<Address> {
    const DEVICE_MAP: c_uint = 2;
    let words: *const T = words;
    // SAFETY: the memory is never freed.
    unsafe {
        cuMemHostRegister_v2(words.cast(), size_of::<T>(), DEVICE_MAP)?;
        output(|address| cuMemHostGetDevicePointer_v2(address, words.cast(), 0))
    }
}

impl Pool {
    /// The one that `cuMemAllocAsync` takes from.
    pub fn current(device: c_int) -> Result<Self> {
        // SAFETY: the call only writes the handle.
        output(|pool| unsafe { cuDeviceGetMemPool(pool, device) })
    }

    pub fn default_of(device: c_int) -> Result<Self> {
        // SAFETY: as above.
        output(|pool| unsafe { cuDeviceGetDefaultMemPool(pool, device) })
    }

    /// How many bytes it keeps after a wait.
    pub fn release_threshold(self) -> Result<u64> {
        const RELEASE_THRESHOLD: c_int = 4;
        // SAFETY: the pool has not been destroyed, and that attribute is such a number.
        output(|bytes| unsafe { cuMemPoolGetAttribute(self, RELEASE_THRESHOLD, bytes) })
    }
}

impl Reservation {
    pub fn new(size: u64) -> Result<Self> {
        // SAFETY: the call only writes the address.
        let start = output(|start| unsafe { cuMemAddressReserve(start, size, 0, 0, 0) })?;
        Ok(Self(start..start + size))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the addresses are those that were reserved.
        let _ = unsafe { cuMemAddressFree(self.0.start, self.0.end - self.0.start) };
    }
}

impl Memory {
    pub fn export(&self) -> Result<OwnedFd> {
        // SAFETY: the call writes a new descriptor.
        unsafe {
            output(|file| cuMemExportToShareableHandle(file, self.0, FILE_DESCRIPTOR, 0))
                .map(|file| OwnedFd::from_raw_fd(file))
        }
    }

    pub fn import(file: BorrowedFd<'_>) -> Result<Self> {
        let file = file.as_raw_fd().into();
        // SAFETY: the driver checks what the descriptor is, and leaves it open.
        output(|it| unsafe { cuMemImportFromShareableHandle(it, file, FILE_DESCRIPTOR) }).map(Self)
    }

    /// No device can use it until [`Mapping::grant`].
    pub fn map(self, bytes: Range<Address>) -> Result<Mapping> {
        // SAFETY: the driver checks that the addresses are reserved and unused.
        unsafe { cuMemMap(bytes.start, bytes.end - bytes.start, 0, self.0, 0) }?;
        Ok(Mapping { bytes, memory: self })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the handle is this object's.
        let _ = unsafe { cuMemRelease(self.0) };
    }
}

impl Mapping {
    pub fn size(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    pub fn grant(&self, access: &[Access]) -> Result {
        // SAFETY: the driver reads as many as it is told.
        unsafe { cuMemSetAccess(self.bytes.start, self.size(), access.as_ptr(), access.len()) }
    }
}

/// It does not wait for the kernels that use it.
impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the addresses are those that were mapped.
        let _ = unsafe { cuMemUnmap(self.bytes.start, self.size()) };
    }
}
