//! The Python call stack of a launch.
//!
//! PyTorch runs a backward pass on threads of its own, while the thread that called `backward()` waits.
//! A launch from one of those also gets that thread's stack.

mod frames;
#[allow(unsafe_code)]
mod interpreter;
mod layout;
mod lines;
mod memory;

use std::hash::Hasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{fs, mem};

use cukit_protocol::launches::{self, PythonFrame};
use frames::Reader;
use interpreter::{Interpreter, ThreadClock};
use memory::{Checked, Direct, Memory};

use crate::lock;

static MEMORY: LazyLock<Option<Checked>> = LazyLock::new(Checked::open);
/// Whether a whole stack has been read through [`MEMORY`], and was laid out as it should be.
static IS_LAYOUT_PROVEN: AtomicBool = AtomicBool::new(false);
static CALLERS: Mutex<Vec<Caller>> = Mutex::new(Vec::new());

/// A Python thread that has launched.
struct Caller {
    thread: usize,
    clock: ThreadClock,
    /// Its clock when its stack was last read, which is slow.
    read_at: Option<(i64, i64)>,
    /// When its clock was last read, which takes a system call.
    seen: Option<Instant>,
    /// The hash of its stack, if it was then in `backward()`.
    backward: Option<u64>,
}

impl Caller {
    /// Fails once the thread has ended.
    fn update(&mut self, reader: &Reader<'_, Checked>) -> Option<()> {
        /// Too short for a thread to wake from one `backward()` and start another.
        const MOMENT: Duration = Duration::from_micros(25);
        if self.backward.is_some() && self.seen.is_some_and(|seen| seen.elapsed() < MOMENT) {
            return Some(());
        }
        self.seen = Some(Instant::now());
        let now = Some(self.clock.now()?);
        if mem::replace(&mut self.read_at, now) != now {
            let mut hasher = launches::hasher();
            let file =
                reader.innermost_file(self.thread).filter(|file| file.contains("/torch/autograd/"));
            self.backward =
                file.and_then(|_| reader.hash(self.thread, &mut hasher)).map(|_| hasher.finish());
        }
        Some(())
    }
}

/// What one thread knows.
pub struct Stacks {
    interpreter: Option<Interpreter>,
    clock: ThreadClock,
    is_autograd: bool,
    /// The threads that were hashed last.
    own: Option<usize>,
    caller: Option<usize>,
}

impl Default for Stacks {
    fn default() -> Self {
        let interpreter = Interpreter::find();
        let name = || fs::read("/proc/thread-self/comm").unwrap_or_default();
        Self {
            interpreter,
            clock: ThreadClock::of_this_thread(),
            is_autograd: interpreter.is_some() && name().starts_with(b"pt_autograd"),
            own: None,
            caller: None,
        }
    }
}

impl Stacks {
    /// Hashes the stacks of this launch, and tells whether there is any.
    pub fn hash(&mut self, hasher: &mut impl Hasher) -> bool {
        (self.own, self.caller) = (None, None);
        let Some(thread) = self.interpreter.and_then(|python| python.this_thread()) else {
            return false;
        };
        let depth = self.hash_own(thread, hasher);
        self.own = depth.filter(|&depth| depth > 0).map(|_| thread);
        // An older PyTorch does not name its threads, but they too have a state with no frames.
        self.is_autograd |= depth == Some(0);
        if self.is_autograd {
            self.caller = self.hash_caller(hasher);
        } else if self.own.is_some() {
            let mut callers = lock(&CALLERS);
            let caller =
                Caller { thread, clock: self.clock, read_at: None, seen: None, backward: None };
            if let Some(known) = callers.iter_mut().find(|known| known.clock == self.clock) {
                // It has moved, even where its clock advances only in coarse steps.
                *known = caller;
            } else {
                callers.retain(|known| known.clock.now().is_some());
                callers.push(caller);
            }
        }
        self.own.or(self.caller).is_some()
    }

    pub fn describe_own(&self) -> Vec<PythonFrame> {
        self.own
            .and_then(|thread| Some(self.reader(&direct()?)?.describe(thread)))
            .unwrap_or_default()
    }

    pub fn describe_caller(&self) -> Vec<PythonFrame> {
        self.caller
            .and_then(|thread| Some(self.reader(MEMORY.as_ref()?)?.describe(thread)))
            .unwrap_or_default()
    }

    fn hash_own(&self, thread: usize, hasher: &mut impl Hasher) -> Option<usize> {
        if let Some(memory) = direct() {
            return self.reader(&memory)?.hash(thread, hasher);
        }
        let depth = self.reader(MEMORY.as_ref()?)?.hash(thread, hasher)?;
        IS_LAYOUT_PROVEN.fetch_or(depth > 0, Relaxed);
        Some(depth)
    }

    /// Finds the thread that waits in `backward()`. Of several at different lines, none can be told.
    fn hash_caller(&self, hasher: &mut impl Hasher) -> Option<usize> {
        let reader = self.reader(MEMORY.as_ref()?)?;
        let mut callers = lock(&CALLERS);
        callers.retain_mut(|caller| caller.update(&reader).is_some());
        let mut waiting = callers.iter().filter_map(|it| Some((it.thread, it.backward?)));
        let (thread, hash) = waiting.next()?;
        waiting.all(|(_, other)| other == hash).then(|| hasher.write_u64(hash)).map(|()| thread)
    }

    fn reader<'a, M: Memory>(&self, memory: &'a M) -> Option<Reader<'a, M>> {
        let Interpreter { layout, code_type, .. } = self.interpreter?;
        Some(Reader { memory, layout, code_type })
    }
}

/// For the calling thread's own frames only.
#[allow(unsafe_code)]
fn direct() -> Option<Direct> {
    // SAFETY: the layout has been seen to be right. A thread's frames, and the code objects that they
    // hold, cannot change while it is in a call to the driver.
    IS_LAYOUT_PROVEN.load(Relaxed).then(|| unsafe { Direct::new() })
}
