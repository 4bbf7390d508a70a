//! The calling thread's return addresses. `framehop` remembers how to leave each function, and so is
//! many times faster than glibc's `backtrace`.

use std::arch::asm;
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};
use std::{env, fs, ptr, slice};

use cukit_os::file;
use cukit_protocol::launches::NativeFrame;
use framehop::{
    CacheNative, ExplicitModuleSectionInfo, MayAllocateDuringUnwind, Module, UnwindRegsNative,
    Unwinder, UnwinderNative,
};
use libc::dl_phdr_info;

use crate::lock;

/// A module's unwinding tables. Only those of functions on the stack are read, which are still loaded.
type Tables = &'static [u8];

#[derive(Default)]
pub struct Stack {
    unwinder: UnwinderNative<Tables, MayAllocateDuringUnwind>,
    cache: CacheNative<MayAllocateDuringUnwind>,
    modules: Vec<Loaded>,
    /// How often the dynamic linker had loaded and unloaded a library, when `modules` was made.
    changes: (u64, u64),
    bounds: Option<Range<u64>>,
    addresses: Vec<u64>,
}

struct Loaded {
    file: String,
    /// What the dynamic linker added to the file's addresses.
    bias: u64,
    code: Range<u64>,
}

impl Stack {
    #[inline(never)]
    pub fn unwind(&mut self, most_frames: usize) {
        self.follow_the_linker();
        let (start, registers) = registers();
        let bounds = self.bounds.get_or_insert_with(stack_of_this_thread);
        // A coroutine's stack is elsewhere and of unknown size, so it gives no frames.
        let in_use =
            if bounds.contains(&registers.sp()) { registers.sp()..bounds.end } else { 0..0 };
        let mut read = |address: u64| {
            let word = usize::try_from(address).ok().filter(|word| word % 8 == 0);
            let word = word.filter(|_| in_use.contains(&address)).ok_or(())?;
            // SAFETY: the word is aligned, and in the part of this thread's stack that is in use.
            Ok(unsafe { ptr::with_exposed_provenance::<u64>(word).read_volatile() })
        };
        let mut frames = self.unwinder.iter_frames(start, registers, &mut self.cache, &mut read);
        self.addresses.clear();
        while let Some(frame) =
            frames.next().ok().flatten().filter(|_| self.addresses.len() < most_frames)
        {
            self.addresses.push(frame.address_for_lookup());
        }
    }

    /// Hashes what was unwound last. A library that is unloaded may leave its addresses to another.
    pub fn hash(&self, hasher: &mut impl Hasher) {
        (&self.addresses, self.changes.1).hash(hasher);
    }

    /// The file's name for each frame that was unwound last.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.frames().filter_map(|(_, module)| module.file.rsplit('/').next())
    }

    fn frames(&self) -> impl Iterator<Item = (u64, &Loaded)> {
        let module = |address| self.modules.iter().find(|module| module.code.contains(address));
        self.addresses.iter().filter_map(move |address| Some((*address, module(address)?)))
    }

    /// What was unwound last, without the shim's own frames.
    pub fn describe(&self) -> Vec<NativeFrame> {
        let frames = self.frames().map(|(address, module)| {
            let version = fs::metadata(&module.file).ok().as_ref().map(file::version);
            NativeFrame { module: module.file.clone(), version, address: address - module.bias }
        });
        let mut frames = frames.peekable();
        let shim = frames.peek().map(|frame| frame.module.clone());
        frames.skip_while(|frame| Some(&frame.module) == shim.as_ref()).collect()
    }

    fn follow_the_linker(&mut self) {
        let mut changes = self.changes;
        each_module(|module| {
            changes = (module.dlpi_adds, module.dlpi_subs);
            false
        });
        if changes != self.changes {
            (self.changes, self.unwinder, self.modules) =
                (changes, UnwinderNative::new(), Vec::new());
            each_module(|module| {
                self.add(module);
                true
            });
        }
    }

    fn add(&mut self, module: &dl_phdr_info) -> Option<()> {
        // SAFETY: the dynamic linker gives a valid name and valid headers.
        let (name, headers) = unsafe {
            let headers = slice::from_raw_parts(module.dlpi_phdr, module.dlpi_phnum.into());
            (CStr::from_ptr(module.dlpi_name).to_string_lossy(), headers)
        };
        let segments = |kind| {
            let headers = headers.iter().filter(move |header| header.p_type == kind);
            headers.map(|header| header.p_vaddr..header.p_vaddr + header.p_memsz)
        };
        let bias = module.dlpi_addr;
        let bytes = |range: &Range<u64>| -> Option<Tables> {
            let start = ptr::with_exposed_provenance(usize::try_from(bias + range.start).ok()?);
            // SAFETY: the range is in a segment that is loaded.
            Some(unsafe {
                slice::from_raw_parts(start, (range.end - range.start).try_into().ok()?)
            })
        };
        let index = segments(libc::PT_GNU_EH_FRAME).next()?;
        let start = index.start.checked_add_signed(distance_to_tables(bytes(&index)?)?)?;
        let tables = start..segments(libc::PT_LOAD).find(|segment| segment.contains(&start))?.end;
        let code = bias + segments(libc::PT_LOAD).next()?.start
            ..bias + segments(libc::PT_LOAD).next_back()?.end;
        let sections = ExplicitModuleSectionInfo {
            base_svma: code.start - bias,
            eh_frame: bytes(&tables),
            eh_frame_svma: Some(tables),
            eh_frame_hdr: bytes(&index),
            eh_frame_hdr_svma: Some(index),
            ..ExplicitModuleSectionInfo::default()
        };
        self.unwinder.add_module(Module::new(String::new(), code.clone(), code.start, sections));
        // The program itself has no name, and a library's may be relative.
        let file = if name.is_empty() { env::current_exe() } else { std::path::absolute(&*name) };
        let file = file.map_or(name.into_owned(), |file| file.to_string_lossy().into_owned());
        self.modules.push(Loaded { file, bias, code });
        Some(())
    }
}

/// From the start of `.eh_frame_hdr` to that of `.eh_frame`, in the one encoding that linkers use.
fn distance_to_tables(index: &[u8]) -> Option<i64> {
    const PC_RELATIVE_I32: u8 = 0x1b;
    let &[1, PC_RELATIVE_I32, _, _, a, b, c, d, ..] = index else { return None };
    Some(4 + i64::from(i32::from_ne_bytes([a, b, c, d])))
}

/// A child that is forked during a visit would inherit the dynamic linker's lock, and hang in `dlopen`.
static VISITING: Mutex<()> = Mutex::new(());
thread_local!(static FORKING: Cell<Option<MutexGuard<'static, ()>>> = const { Cell::new(None) });

pub extern "C" fn before_fork() {
    // In a child that forks again, the lock is still this thread's.
    let _ = FORKING.try_with(|held| held.set(held.take().or_else(|| Some(lock(&VISITING)))));
}

pub extern "C" fn after_fork() {
    let _ = FORKING.try_with(Cell::take);
}

/// Calls `visit` with each loaded module, while it returns true.
fn each_module<F: FnMut(&dl_phdr_info) -> bool>(mut visit: F) {
    unsafe extern "C" fn call<F: FnMut(&dl_phdr_info) -> bool>(
        module: *mut dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: `visit` is the closure below, and the dynamic linker gives a valid module.
        c_int::from(!unsafe { (*visit.cast::<F>())(&*module) })
    }
    let _no_fork = lock(&VISITING);
    // SAFETY: the closure outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(call::<F>), (&raw mut visit).cast()) };
}

fn stack_of_this_thread() -> Range<u64> {
    let (mut attributes, mut start, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only if the first call has filled them in.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &raw mut start, &raw mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    start.addr() as u64..(start.addr() + size) as u64
}

/// The caller's instruction, and its registers there.
#[expect(clippy::inline_always, reason = "its own frame would be gone when it is unwound")]
#[inline(always)]
fn registers() -> (u64, UnwindRegsNative) {
    let (instruction, stack, frame): (u64, u64, u64);
    // SAFETY: the instructions only copy registers.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        asm!("mov rcx, rbp", "mov rdx, rsp", "lea rax, [rip]",
             out("rcx") frame, out("rdx") stack, out("rax") instruction);
        (instruction, UnwindRegsNative::new(instruction, stack, frame))
    }
    // SAFETY: as above.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        let link: u64;
        asm!("mov x0, x29", "mov x1, sp", "mov x2, x30", "adr x3, .",
             out("x0") frame, out("x1") stack, out("x2") link, out("x3") instruction);
        // Pointer authentication signs a return address in its upper bits.
        let mask = framehop::aarch64::PtrAuthMask(u64::MAX >> 16);
        (instruction, UnwindRegsNative::new_with_ptr_auth_mask(mask, link, stack, frame))
    }
}
