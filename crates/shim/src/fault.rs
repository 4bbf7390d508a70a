//! Waits for the driver to report a fault that it has written a dump of.
//!
//! It reports success for up to half a second more. After that, every call fails as it would have
//! without a dump, with the same status and in the same contexts.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use cukit_cuda::status::code;

use crate::context::Context;
use crate::driver::{self, Result, Stream};
use crate::dumps::Dumps;

/// How long the driver gets, once the dump has stopped growing and the GPU runs kernels again.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// How long the GPU may stand still. It does while another process writes its own dump.
const LONGEST_HALT: Duration = Duration::from_secs(300);
const INTERVAL: Duration = Duration::from_millis(5);

/// Sets the `fault` of each context that has one. Tells whether the driver named any in time.
pub fn wait_for(dumps: &Dumps, contexts: &[Arc<Context>]) -> bool {
    let sound = contexts.iter().filter(|context| context.fault.get().is_none());
    let mut watched: Vec<Watched<'_>> =
        sound.map(|context| Watched { context, stream: None }).collect();
    let (mut version, mut changed, mut running) = (dumps.version(), Instant::now(), Duration::ZERO);
    while !watched.is_empty() && running < PATIENCE && changed.elapsed() < LONGEST_HALT {
        let outcomes: Vec<Result> = watched.iter_mut().map(Watched::check).collect();
        // At exit the driver may be past reporting anything.
        if outcomes.iter().any(|outcome| outcome.is_err_and(driver::is_final)) {
            return true;
        }
        thread::sleep(INTERVAL);
        if !outcomes.contains(&Err(code::NOT_READY)) {
            running += INTERVAL;
        }
        if dumps.version() != version {
            (version, changed, running) = (dumps.version(), Instant::now(), Duration::ZERO);
        }
    }
    watched.is_empty()
}

/// A context, with a stream of the shim's own, which none of the program's work can hold up.
struct Watched<'a> {
    context: &'a Context,
    stream: Option<Stream>,
}

impl Watched<'_> {
    fn check(&mut self) -> Result {
        let outcome = self.context.handle.enter_beside_captures(|| self.probe());
        driver::fault_in(outcome).inspect(|&code| _ = self.context.fault.set(code));
        outcome
    }

    fn probe(&mut self) -> Result {
        let stream = self.stream.map_or_else(Stream::create, Ok)?;
        self.stream = Some(stream);
        stream.query()?;
        self.context.probe.ok_or(code::SYMBOL_NOT_FOUND)?.launch(stream)
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.stream.inspect(|stream| stream.destroy());
    }
}
