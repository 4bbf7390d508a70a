//! The bytes on each side of an allocation hold a pattern. One kernel both writes it and checks it.

use std::ffi::{CStr, c_int};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, Allocation};

use super::batch::Batch;
use crate::driver::{self, ContextHandle, Event, Function, Result, Stream, memory};

/// How many bytes on each side have the pattern, if they are mapped.
pub const MARGIN: u64 = 512;
/// How many allocations one launch takes.
pub const BATCH: usize = 32;

/// With its flag, the log fills a page of the host.
const ENTRIES: usize = 511;

const PTX: &CStr = driver::c_text(concat!(include_str!("patterns.ptx"), "\0"));

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Job {
    start: Address,
    end: Address,
    /// 0 if the pattern is not there yet.
    id: u64,
    before: u32,
    after: u32,
}

/// In the host's memory, so that reading it needs no call of the driver.
#[repr(C, align(4096))]
struct Log {
    has_entries: AtomicU64,
    /// An id, and then the two reaches in ten bits each.
    entries: [AtomicU64; ENTRIES],
}

/// How far from an allocation the pattern had been changed.
pub struct Damage {
    pub id: u64,
    pub before: u64,
    pub after: u64,
}

/// The kernel in one context.
pub struct Checker {
    pub context: ContextHandle,
    pub device: c_int,
    /// For work that belongs in none of the program's streams.
    pub stream: Stream,
    pub batch: Mutex<Option<Batch>>,
    /// An allocation that lasts as long as the context does.
    pub token: Address,
    pub has_ended: AtomicBool,
    kernel: Function,
    log: &'static Log,
    log_on_device: Address,
}

/// A point in a stream.
pub struct Fence {
    checker: Arc<Checker>,
    event: Event,
    is_done: AtomicBool,
}

impl Job {
    pub fn check(Allocation { id, bytes, mapped, .. }: &Allocation) -> Self {
        let margin = |room: u64| room.min(MARGIN).try_into().unwrap_or(0);
        let (before, after) = (margin(bytes.start - mapped.start), margin(mapped.end - bytes.end));
        Self { start: bytes.start, end: bytes.end, id: *id, before, after }
    }

    pub fn write(allocation: &Allocation) -> Self {
        Self { id: 0, ..Self::check(allocation) }
    }

    pub fn is_empty(&self) -> bool {
        (self.before, self.after) == (0, 0)
    }
}

impl Checker {
    /// Call it before the context's first kernel, since loading code may wait for running kernels.
    pub fn new(context: ContextHandle) -> Result<Self> {
        context.enter_beside_captures(|| {
            let kernel = Function::load(PTX, c"cukit_patterns")?;
            // It is never freed, since a kernel may write to it for as long as the context lasts.
            let entries = [const { AtomicU64::new(0) }; ENTRIES];
            let log = Box::leak(Box::new(Log { has_entries: 0.into(), entries }));
            Ok(Self {
                context,
                device: context.device()?,
                stream: Stream::create()?,
                batch: Mutex::default(),
                token: memory::allocate(1)?,
                has_ended: false.into(),
                kernel,
                log_on_device: memory::share_with_device(log)?,
                log,
            })
        })
    }

    /// Gives the point after the jobs. There may be none, and the stream need not be `self`'s own.
    pub fn run(self: &Arc<Self>, stream: Stream, jobs: &[Job]) -> Result<Arc<Fence>> {
        let run = || {
            for jobs in jobs.chunks(BATCH) {
                let mut all = [Job::default(); BATCH];
                all[..jobs.len()].copy_from_slice(jobs);
                let shape = [jobs.len() as u64, MARGIN].map(|size| size.try_into().unwrap_or(1));
                let arguments = [(&raw const self.log_on_device).cast(), all.as_ptr().cast()];
                // SAFETY: the arguments are those of patterns.ptx.
                unsafe { self.kernel.launch(shape, stream, &arguments) }?;
            }
            Event::record(stream)
        };
        let event = self.context.enter_beside_captures(run)?;
        Ok(Arc::new(Fence { checker: self.clone(), event, is_done: false.into() }))
    }

    /// What its kernels have found since the last call.
    pub fn damage(&self) -> impl Iterator<Item = Damage> {
        let Log { has_entries, entries } = self.log;
        let is_new = has_entries.load(SeqCst) != 0 && has_entries.swap(0, SeqCst) != 0;
        let entries = if is_new { &entries[..] } else { &[] };
        let entries = entries.iter().filter(|entry| entry.load(SeqCst) != 0);
        entries.map(|entry| entry.swap(0, SeqCst)).map(|entry| Damage {
            id: entry >> 20,
            before: entry >> 10 & 1023,
            after: entry & 1023,
        })
    }
}

impl Fence {
    /// After a fault nothing runs any more, so that counts too.
    pub fn is_done(&self) -> bool {
        self.wait(Duration::ZERO)
    }

    /// Tells whether the point was reached within the `limit`.
    pub fn wait(&self, limit: Duration) -> bool {
        let is_done = self.is_done.load(SeqCst)
            || self.checker.has_ended.load(SeqCst)
            || self.checker.context.poll(limit, || self.event.query()) != Err(code::NOT_READY);
        self.is_done.fetch_or(is_done, SeqCst);
        is_done
    }

    /// Makes a stream of a context wait for it.
    pub fn hold_back(&self, context: ContextHandle, stream: Stream) -> Result {
        let hold_back = || context.enter_beside_captures(|| stream.wait_for(self.event));
        if self.is_done() { Ok(()) } else { hold_back() }
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        if !self.checker.has_ended.load(SeqCst) {
            self.event.destroy();
        }
    }
}
