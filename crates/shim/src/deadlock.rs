//! Tells when the driver has deadlocked at a fault.
//!
//! With dumps on, a fault halts the GPU. If a profiler has ever started CUPTI, the driver's event thread
//! then calls that, and it spins for ever on the halted GPU. Nothing can turn dumps off again in time.
//! A long host function also keeps that thread busy, so only its call stack counts as proof.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};
use std::time::Duration;
use std::{mem, ptr, thread};

use cukit_os::library::{file_at, own_file};

use crate::event_threads;

/// For so many seconds the thread must be busy, and then for as many inside CUPTI.
const SAMPLES: usize = 3;

#[derive(Default)]
pub struct Watch {
    samples: usize,
}

impl Watch {
    /// Call it once a second, from a thread of the shim's own.
    pub fn is_deadlocked(&mut self) -> bool {
        let is_stuck = |thread| self.samples < SAMPLES || waits_inside_cupti(thread);
        self.samples = if event_threads::running().any(is_stuck) { self.samples + 1 } else { 0 };
        self.samples == 2 * SAMPLES
    }
}

/// Whether the driver has called CUPTI, and that the driver, with none of the program's code between.
fn waits_inside_cupti(thread: c_int) -> bool {
    const SYSTEM: [&str; 4] = ["libc.so", "libc-2.", "libpthread", "linux-vdso"];
    let files = stack_of(thread).into_iter().map(file_at).filter(|file| *file != own_file());
    let names = files.map(|file| file.and_then(|file| file.to_str().ok()?.rsplit('/').next()));
    let mut files: Vec<&str> = names.map(Option::unwrap_or_default).collect();
    files.retain(|file| !SYSTEM.iter().any(|system| file.starts_with(system)));
    files.dedup();
    matches!(&files[..], [inner, cupti, outer]
        if inner == outer && inner.starts_with("libcuda") && cupti.starts_with("libcupti"))
}

/// Borrows a signal that the program does not use. The stack is empty if there is none.
fn stack_of(thread: c_int) -> Vec<*const c_void> {
    const DEPTH: usize = 64;
    static STACK: [AtomicPtr<c_void>; DEPTH] = [const { AtomicPtr::new(ptr::null_mut()) }; DEPTH];
    extern "C" fn record_stack(_: c_int) {
        let mut stack = [ptr::null_mut(); DEPTH];
        // SAFETY: the array has room for as many addresses.
        unsafe { libc::backtrace(stack.as_mut_ptr(), 64) };
        STACK.iter().zip(stack).for_each(|(kept, address)| kept.store(address, SeqCst));
    }
    // The first call loads the unwinder, which a handler may not do.
    record_stack(0);
    STACK[0].store(ptr::null_mut(), SeqCst);
    let (signal, handler) = (libc::SIGRTMAX() - 7, record_stack as *const () as usize);
    // SAFETY: an action is plain data. The handler stays, since the signal may be pending, and the
    // shim is never unloaded.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut action);
        if [libc::SIG_DFL, handler].contains(&action.sa_sigaction) {
            (action.sa_sigaction, action.sa_flags) = (handler, libc::SA_RESTART);
            libc::sigaction(signal, &raw const action, ptr::null_mut());
            libc::syscall(libc::SYS_tgkill, libc::getpid(), thread, signal);
        }
    }
    thread::sleep(Duration::from_millis(100));
    STACK.iter().map(|it| it.load(SeqCst).cast_const()).take_while(|it| !it.is_null()).collect()
}
