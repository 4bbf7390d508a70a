//! One CUDA context, and when its probes are launched.
//!
//! A probe goes into the stream of the kernel before it. It is launched before any kernel of another
//! stream, and before its own stream is made to wait, so nothing that waits for the host can hold it up.

use std::ffi::c_int;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::driver::{Code, ContextHandle, Event, Probe, Result, Stream};
use crate::lock;
use crate::unfinished::Unfinished;

pub struct Context {
    pub handle: ContextHandle,
    pub device: c_int,
    /// There is none while dumps are off, since faults are then timely by themselves.
    pub probe: Option<Probe>,
    /// What its calls return from now on.
    pub fault: OnceLock<Code>,
    pub unfinished: Mutex<Unfinished>,
    /// The streams whose last kernel is the program's. With several threads there may be more than one.
    unprobed: Mutex<Vec<Stream>>,
    /// The ends of streams that were destroyed while they were unfinished.
    orphans: Mutex<Vec<Event>>,
    /// The latest launch at the last [`Self::drain`].
    drained: Mutex<u64>,
}

impl Context {
    /// Call it before the context's first kernel, since loading code may wait for running kernels.
    pub fn new(handle: ContextHandle, number: u32, needs_probe: bool) -> Result<Self> {
        Ok(Self {
            handle,
            device: handle.device()?,
            probe: needs_probe.then(|| handle.enter_beside_captures(Probe::load)).transpose()?,
            fault: OnceLock::new(),
            unfinished: Mutex::new(Unfinished::new(number)),
            unprobed: Mutex::default(),
            orphans: Mutex::default(),
            drained: Mutex::default(),
        })
    }

    /// Probes those of the streams that need it. Tells whether any did.
    pub fn probe(&self, is_meant: impl Fn(Stream) -> bool) -> bool {
        let Some(probe) = self.probe else { return false };
        let is_probed = |&mut stream: &mut Stream| {
            // A probe must not become part of the program's graph.
            let launch = || Ok(!stream.is_capturing()? && probe.launch(stream).is_ok());
            is_meant(stream) && self.handle.enter(launch) == Ok(true)
        };
        // The lock is held throughout, so that another thread's wait cannot overtake the probe.
        lock(&self.unprobed).extract_if(.., is_probed).count() > 0
    }

    /// Probes what the next work of `stream` will wait for. Any other stream may be full, and block.
    pub fn probe_before(&self, stream: Stream) -> bool {
        self.probe(|other| match (stream, other) {
            _ if stream == other => true,
            (Stream::LEGACY, rest) | (rest, Stream::LEGACY) => rest.is_blocking(),
            _ => false,
        })
    }

    /// Notes that the stream's last kernel is the program's.
    pub fn owe_a_probe(&self, stream: Stream) {
        let Some(probe) = self.probe else { return };
        if stream == Stream::PER_THREAD {
            // No other thread can name this stream, so it cannot be probed later.
            let _ = probe.launch(stream);
            return;
        }
        let mut unprobed = lock(&self.unprobed);
        if !unprobed.contains(&stream) {
            unprobed.push(stream);
        }
    }

    /// For a stream that is about to be destroyed. Its work goes on.
    pub fn forget(&self, stream: Stream) {
        self.probe_before(stream);
        lock(&self.unprobed).retain(|&each| each != stream);
        if lock(&self.unfinished).remove(stream) && self.probe.is_some() {
            let _ = self.handle.enter_beside_captures(|| {
                let mut orphans = lock(&self.orphans);
                orphans.extract_if(.., |end| end.query().is_ok()).for_each(Event::destroy);
                orphans
                    .extend((!stream.is_capturing()?).then(|| Event::record(stream)).transpose()?);
                Ok(())
            });
        }
    }

    /// Whether there has been a launch since the last [`Self::drain`].
    pub fn is_undrained(&self) -> bool {
        let latest = lock(&self.unfinished).latest;
        *lock(&self.drained) < latest
    }

    /// Lets the program's kernels and their probes end, but not past a `limit`: a kernel may be endless.
    pub fn drain(&self, limit: Duration) -> Result {
        let latest = lock(&self.unfinished).latest;
        *lock(&self.drained) = latest;
        self.probe(|_| true);
        self.handle.poll(limit, || {
            let query = |stream: Stream| {
                if stream.is_capturing() == Ok(false) { stream.query() } else { Ok(()) }
            };
            // With the lock, no other thread destroys one of them meanwhile.
            lock(&self.unfinished).streams().try_for_each(query)?;
            lock(&self.orphans).iter().try_for_each(|end| end.query())
        })
    }
}
