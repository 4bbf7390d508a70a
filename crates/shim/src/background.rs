//! Threads of the shim's own.

use std::{io, mem, ptr, thread};

/// A thread inherits its mask, and this one must not take the program's signals.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // SAFETY: a set of signals is plain data, and the caller's mask is restored.
    unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&raw mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const all, &raw mut before);
        let thread = thread::Builder::new().name("cukit".to_owned()).spawn(work);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const before, ptr::null_mut());
        thread.map(drop)
    }
}
