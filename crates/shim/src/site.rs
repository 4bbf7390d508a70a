//! Tells launch sites apart. Each launch only hashes its stack, and a new site is described once.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use cukit_protocol::launches::{self, LIBRARIES, RUNTIMES, Site, begins_with};

use crate::driver::Function;
use crate::record::{Kernel, Record};
use crate::{lock, native, python};

/// Where Python has the line, the native stack only has to show whose library made the launch.
const NATIVE_FRAMES_UNDER_PYTHON: usize = 24;
const NATIVE_FRAMES: usize = 64;

/// What is known of the kernel behind a handle that the program has given to a launch.
pub fn kernel(record: &Mutex<Record>, function: Function) -> Arc<Kernel> {
    let known = lock(record).kernel(function);
    known.unwrap_or_else(|| {
        let (facts, mut hasher) = (function.facts(), launches::hasher());
        facts.hash(&mut hasher);
        let kernel = Arc::new(Kernel { facts, id: hasher.finish() });
        lock(record).add_kernel(function, kernel.clone());
        kernel
    })
}

/// The id of the calling thread's site. There is no `kernel` for a graph, or for another call.
///
/// It takes the dynamic linker's lock, so the caller must hold none of the shim's.
pub fn current(record: &Mutex<Record>, kernel: Option<&Kernel>) -> u64 {
    with_stacks(|stacks| stacks.site(record, kernel))
}

/// Whether one of the [`LIBRARIES`] has made this thread's call. It takes the same lock.
pub fn is_in_a_library() -> bool {
    with_stacks(|Stacks { native, .. }| {
        native.unwind(NATIVE_FRAMES_UNDER_PYTHON);
        native
            .files()
            .find(|it| !begins_with(it, &RUNTIMES))
            .is_some_and(|it| begins_with(it, &LIBRARIES))
    })
}

fn with_stacks<T>(work: impl Fn(&mut Stacks) -> T) -> T {
    thread_local!(static STACKS: RefCell<Stacks> = RefCell::default());
    let borrow = |stacks: &RefCell<Stacks>| Some(work(&mut *stacks.try_borrow_mut().ok()?));
    // An exit handler runs after its thread's variables are gone.
    STACKS.try_with(borrow).ok().flatten().unwrap_or_else(|| work(&mut Stacks::default()))
}

#[derive(Default)]
struct Stacks {
    native: native::Stack,
    python: python::Stacks,
}

impl Stacks {
    fn site(&mut self, record: &Mutex<Record>, kernel: Option<&Kernel>) -> u64 {
        let mut hasher = launches::hasher();
        kernel.map(|kernel| kernel.id).hash(&mut hasher);
        let has_python = self.python.hash(&mut hasher);
        if !has_python {
            self.native.unwind(NATIVE_FRAMES);
            self.native.hash(&mut hasher);
        }
        let id = hasher.finish().max(2);
        if lock(record).wants_site(id) {
            if has_python {
                self.native.unwind(NATIVE_FRAMES_UNDER_PYTHON);
            }
            let site = Site {
                id,
                is_graph: kernel.is_none(),
                kernel: kernel.map(|kernel| kernel.facts.clone()).unwrap_or_default(),
                native: self.native.describe(),
                python: self.python.describe_own(),
                python_caller: self.python.describe_caller(),
            };
            lock(record).add_site(site);
        }
        id
    }
}
