//! Functions that a stream calls on the host. They tell the program that the work before them has ended.

use std::ffi::c_void;
use std::sync::{Arc, mpsc};
use std::thread;

use cukit_cuda::status::code;

use crate::context::Context;
use crate::driver::{Code, Stream};
use crate::fault::PATIENCE;
use crate::process::Process;

impl Process {
    /// Queues a function of the host's. `queue` gets the data for the function that it queues in place
    /// of that one, or none if there is no need for it.
    pub fn queue_on_host<F>(
        &'static self,
        stream: Stream,
        function: Option<F>,
        data: *mut c_void,
        queue: impl FnOnce(Option<*mut c_void>) -> Code,
    ) -> Code {
        // A graph calls its function many times, and shows it to the program.
        let context = self.probe_before(stream).filter(|context| context.probe.is_some());
        let Some((function, context)) =
            function.zip(context).filter(|_| stream.is_capturing() == Ok(false))
        else {
            return queue(None);
        };
        let held = Box::into_raw(Box::new(HostCall { process: self, context, function, data }));
        let code = queue(Some(held.cast()));
        if code != code::SUCCESS {
            // SAFETY: the driver has not taken it.
            drop(unsafe { Box::from_raw(held) });
        }
        code
    }
}

pub type HostFunction = unsafe extern "C" fn(*mut c_void);
pub type Callback = unsafe extern "C" fn(Stream, Code, *mut c_void);

struct HostCall<F> {
    process: &'static Process,
    context: Arc<Context>,
    function: F,
    data: *mut c_void,
}

impl<F> HostCall<F> {
    fn fault(&self) -> Option<Code> {
        let process = self.process;
        process.dumps.version()?;
        // The driver's thread may not call CUDA, nor wait for ever on one that does.
        let (done, outcome) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || done.send(process.settle()));
        let timed_out = outcome.recv_timeout(2 * PATIENCE).err().map(|_| code::LAUNCH_FAILURE);
        self.context.fault.get().copied().or(timed_out)
    }
}

/// After a fault, the driver would not have called the program's function.
pub unsafe extern "C" fn run_host_function(held: *mut c_void) {
    // SAFETY: `queue_on_host` made the box, and the driver calls this once.
    let call = unsafe { Box::from_raw(held.cast::<HostCall<HostFunction>>()) };
    if call.fault().is_none() {
        // SAFETY: the program gave the function for this data.
        unsafe { (call.function)(call.data) };
    }
}

/// After a fault, the driver would have given the program's callback its status.
pub unsafe extern "C" fn run_callback(stream: Stream, code: Code, held: *mut c_void) {
    // SAFETY: as above.
    let call = unsafe { Box::from_raw(held.cast::<HostCall<Callback>>()) };
    let code = if code == code::SUCCESS { call.fault().unwrap_or(code) } else { code };
    let code = call.process.plain_status(code);
    call.process.note(code);
    // SAFETY: as above.
    unsafe { (call.function)(stream, code, call.data) };
}
