//! The calls that end a context, or unload code. The driver hangs if a context is destroyed before it
//! has noticed a fault, and a dump needs the code.

#![deny(unsafe_code)]

use std::ffi::c_int;
use std::thread;
use std::time::Duration;

use cukit_cuda::status::code;

use crate::context::Context;
use crate::driver::{self, Code, ContextHandle, Stream};
use crate::fault::PATIENCE;
use crate::lock;
use crate::process::Process;

/// The runtime releases and unloads at exit, where an endless kernel must not hold up the process.
const MOMENT: Duration = Duration::from_millis(500);

impl Process {
    /// At exit. Some 50 ms after it has reported a fault, the driver calls its debugger once more, and
    /// crashes if that has been destroyed.
    pub fn finish(&self) {
        self.drain(MOMENT, Context::is_undrained);
        if let Some(faulted) = self.faulted.get().filter(|_| self.dumps.version().is_some()) {
            thread::sleep(MOMENT.saturating_sub(faulted.elapsed()));
        }
    }

    pub fn retain(&self, device: c_int, call: impl FnOnce() -> Code) -> Code {
        let code = call();
        *lock(&self.retained).entry(device).or_default() += usize::from(code == code::SUCCESS);
        code
    }

    pub fn release(&self, device: c_int, call: impl FnOnce() -> Code) -> Code {
        let mut retained = lock(&self.retained);
        let count = retained.entry(device).or_default();
        *count = count.saturating_sub(1);
        let is_last = *count == 0;
        drop(retained);
        self.drain(MOMENT, |context| is_last && context.device == device && context.is_undrained());
        let code = call();
        if !driver::has_primary_context(device) {
            self.forget_contexts(|context| context.device == device);
        }
        code
    }

    pub fn reset(&self, device: c_int, call: impl FnOnce() -> Code) -> Code {
        self.end(|context| context.device == device, call)
    }

    pub fn destroy(&self, handle: ContextHandle, call: impl FnOnce() -> Code) -> Code {
        self.end(|context| context.handle == handle, call)
    }

    pub fn unload(&self, call: impl FnOnce() -> Code) -> Code {
        self.drain(MOMENT, Context::is_undrained);
        let code = call();
        lock(&self.record).forget_kernels();
        code
    }

    pub fn destroy_stream(&self, stream: Stream, call: impl FnOnce() -> Code) -> Code {
        self.context_of(stream).inspect(|context| context.forget(stream));
        call()
    }

    fn end(&self, is_ending: impl Fn(&Context) -> bool, call: impl FnOnce() -> Code) -> Code {
        self.drain(PATIENCE, &is_ending);
        self.forget_contexts(is_ending);
        call()
    }

    fn drain(&self, limit: Duration, is_meant: impl Fn(&Context) -> bool) {
        for context in self.contexts().iter().filter(|it| it.probe.is_some() && is_meant(it)) {
            let fault = driver::fault_in(context.drain(limit));
            self.note(self.confirm(Some(context), fault.unwrap_or(code::SUCCESS)));
        }
    }
}
