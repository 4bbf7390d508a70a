//! The calls that can tell the program that work has ended.

#![deny(unsafe_code)]

use std::sync::Arc;

use cukit_cuda::status::code;

use crate::context::Context;
use crate::driver::{self, Code, ContextHandle, Event, Stream};
use crate::fault::PATIENCE;
use crate::lock;
use crate::process::Process;

impl Process {
    /// What a call in `context` returns, given what the driver has returned.
    pub fn confirm(&self, context: Option<&Context>, code: Code) -> Code {
        let fault = || context.filter(|_| self.settle())?.fault.get().copied();
        if code == code::SUCCESS { fault().unwrap_or(code) } else { code }
    }

    /// Puts the probes in front of whatever comes next in `stream`.
    pub fn probe_before(&self, stream: Stream) -> Option<Arc<Context>> {
        self.flush_frees(stream);
        self.context_of(stream).inspect(|context| _ = context.probe_before(stream))
    }

    /// Probes every stream of a context, and of the green contexts that it covers, which are on its device.
    pub fn probe_context(&self, handle: ContextHandle) -> Option<Arc<Context>> {
        let handle = handle.or_current().ok()?;
        let own = self.context(handle);
        let device = own.as_ref().map_or_else(|| handle.device().ok(), |own| Some(own.device))?;
        for context in self.contexts().iter().filter(|context| context.device == device) {
            context.probe(|_| true);
        }
        own
    }

    /// For a call that waits for the stream only at times, as a copy to pageable memory does.
    pub fn maybe_wait(&self, stream: Stream, call: impl FnOnce() -> Code) -> Code {
        let context = self.probe_before(stream);
        self.confirm(context.as_deref(), call())
    }

    /// Freeing memory may wait for the whole context.
    pub fn free(&self, call: impl FnOnce() -> Code) -> Code {
        let context = self.probe_context(ContextHandle::CURRENT);
        self.confirm(context.as_deref(), call())
    }

    pub fn wait_for_stream(&self, stream: Stream, call: impl FnOnce() -> Code) -> Code {
        let Some(context) = self.context_of(stream) else {
            self.flush_frees(stream);
            return self.then_guard(call, |_| self.check_patterns());
        };
        self.wait(&context, stream, || {
            context.probe_before(stream);
            call()
        })
    }

    pub fn wait_for_context(&self, handle: ContextHandle, call: impl Fn() -> Code) -> Code {
        let wait = || {
            self.probe_context(handle);
            // The fault may be a green context's, and the driver now knows whether that counts.
            match call() {
                code::SUCCESS if self.settle() => call(),
                code => code,
            }
        };
        let Ok(handle) = handle.or_current() else { return wait() };
        let Some(context) = self.context(handle) else {
            self.guard.as_ref().inspect(|guard| guard.flush(handle));
            return self.then_guard(wait, |_| self.check_patterns());
        };
        self.note_wait(&context, None, || match wait() {
            code::SUCCESS => context.fault.get().copied().unwrap_or(code::SUCCESS),
            code => code,
        })
    }

    /// A stream that is ready must be called so, and thus its probe comes only then, and is waited for.
    pub fn query_stream(&self, stream: Stream, call: impl FnOnce() -> Code) -> Code {
        let Some(context) = self.context_of(stream) else { return call() };
        self.wait(&context, stream, || match call() {
            code::SUCCESS if context.probe_before(stream) => {
                driver::code_of(context.handle.poll(PATIENCE, || stream.query()))
            }
            code => code,
        })
    }

    /// An event was recorded behind its probes. Only the driver knows its context.
    pub fn wait_for_event(&self, event: Event, call: impl FnOnce() -> Code) -> Code {
        let code = call();
        if code != code::SUCCESS {
            return code;
        }
        if !self.settle() {
            self.check_patterns();
            return code;
        }
        let faults: Option<Vec<Code>> =
            self.contexts().iter().map(|it| it.fault.get().copied()).collect();
        let of_every_context = faults.and_then(|faults| faults.first().copied());
        driver::fault_in(event.query()).or(of_every_context).unwrap_or(code)
    }

    /// With `--sync`. The kernel may be waiting for the host to go on, so that is no failure.
    pub fn wait_for_launch(&self, context: &Context, stream: Stream) -> Code {
        let wait = || {
            context.probe_before(stream);
            driver::code_of(context.handle.poll(PATIENCE, || stream.query()))
        };
        driver::fault_in(Err(self.wait(context, stream, wait))).unwrap_or(code::SUCCESS)
    }

    pub fn flush_frees(&self, stream: Stream) {
        self.guard
            .as_ref()
            .inspect(|guard| _ = stream.context().map(|context| guard.flush(context)));
    }

    fn check_patterns(&self) {
        let is_idle = |context: &Arc<Context>| lock(&context.unfinished).streams().next().is_none();
        self.guard.as_ref().inspect(|guard| guard.after_wait(self.contexts().iter().all(is_idle)));
    }

    pub fn context_of(&self, stream: Stream) -> Option<Arc<Context>> {
        self.context(stream.context().ok()?)
    }

    fn wait(&self, context: &Context, stream: Stream, call: impl FnOnce() -> Code) -> Code {
        self.note_wait(context, Some(stream), || self.confirm(Some(context), call()))
    }

    fn note_wait(
        &self,
        context: &Context,
        stream: Option<Stream>,
        wait: impl FnOnce() -> Code,
    ) -> Code {
        let up_to = lock(&context.unfinished).latest;
        self.guard.as_ref().inspect(|guard| guard.flush(context.handle));
        let code = wait();
        if code == code::SUCCESS {
            lock(&context.unfinished).add_wait(stream, up_to, &mut lock(&self.record));
            self.check_patterns();
        }
        code
    }
}
