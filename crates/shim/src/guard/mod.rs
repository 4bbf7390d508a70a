//! `cukit run --guard`: each allocation gets `pages` of its own, and ends at unmapped addresses, so that
//! the GPU's hardware checks every access. What that cannot see, `patterns` beside the allocation do.
//!
//! `allocating` and `freeing` have the program's calls for memory, `checking` those that use it, and
//! `sharing` those that lend it to another process. `queries` hides the difference from the
//! driver's own memory. All work on one `heap`, with its `table` of allocations and the `accounts` of their
//! contexts and pools. Frees are checked in a `batch`.
//!
//! No lock is held during a wait, since the kernel that is waited for may itself wait for another thread.

mod accounts;
mod allocating;
mod batch;
mod checking;
mod freeing;
mod heap;
mod pages;
#[allow(unsafe_code)]
mod patterns;
mod queries;
mod sharing;
mod table;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::{fs, io, process};

pub use accounts::Owner;
pub use allocating::Request;
use cukit_os::environment::{setting, switch_is_on};
use cukit_protocol::events::{Event, Log, Note};
use cukit_protocol::guard::{
    COVERAGE, Coverage, FRAMEWORKS, Finding, LEDGER, Moment, NO_PYTORCH_POOL, Protection, Settings,
};
use foldhash::fast::FixedState;
use heap::Heap;
use memmap2::MmapMut;
pub use sharing::Handle;

use crate::driver::{self, Code};
use crate::record::{self, Record};
use crate::{lock, site};

pub struct Guard {
    settings: Settings,
    /// Whether each launch waits for its kernel.
    is_synchronous: bool,
    heap: Mutex<Heap>,
    record: Arc<Mutex<Record>>,
    /// The path of the process's files, without their extensions.
    stem: PathBuf,
    notes: Mutex<Notes>,
    /// The name of the socket on which other processes ask for memory.
    socket: OnceLock<Option<u64>>,
    imports: Mutex<Vec<sharing::Import>>,
}

struct Notes {
    coverage: MmapMut,
    allocations: u64,
    /// The hashes of what the command has been told, since a loop would repeat it.
    told: HashSet<u64, FixedState>,
    /// Whether each site of a stream-ordered allocation is a library's.
    library_sites: HashMap<u64, bool, FixedState>,
    /// Under `--sync`: how many launches have begun since the last check, and the site of the latest.
    unchecked_launches: u64,
    latest_launch: u64,
}

impl Guard {
    pub fn new(
        settings: Settings,
        is_synchronous: bool,
        record: Arc<Mutex<Record>>,
        stem: &Path,
    ) -> io::Result<Self> {
        let notes = Mutex::new(Notes {
            coverage: record::mapped_file(&stem.with_extension(COVERAGE), Coverage::SIZE)?,
            allocations: 0,
            told: HashSet::default(),
            library_sites: HashMap::default(),
            unchecked_launches: 0,
            latest_launch: 0,
        });
        let (heap, socket, imports) = Default::default();
        Ok(Self {
            settings,
            is_synchronous,
            heap,
            record,
            stem: stem.to_owned(),
            notes,
            socket,
            imports,
        })
    }

    /// A script may have set a framework's variable itself, so only the process can tell.
    pub fn warn_of_pools(&self) {
        for (framework, names, values) in FRAMEWORKS {
            let is_exposing =
                |part: &str| values.iter().any(|value| part.eq_ignore_ascii_case(value));
            let name = names.iter().find(|name| !setting(name).is_empty());
            let hiding =
                name.filter(|name| !setting(name).replace(' ', "").split(',').any(is_exposing));
            if let Some(name) =
                hiding.filter(|_| framework != "PyTorch" || !switch_is_on(NO_PYTORCH_POOL))
            {
                self.warn(&format!(
                    "with the program's own {name}, {framework} keeps its tensors in a pool, which hides \
                     them from --guard. Unset it, or give it {}",
                    values[0]
                ));
            }
        }
    }

    /// Counts an allocation, and gives its id.
    pub fn count(&self, protection: Protection) -> u64 {
        let mut notes = lock(&self.notes);
        Coverage::count(protection, &mut notes.coverage);
        notes.allocations += 1;
        notes.allocations
    }

    /// For the report of a fault.
    pub fn save_ledger(&self) {
        let (ledger, draft) = (self.heap().table.ledger(), self.stem.with_extension("draft"));
        let _only_writer = lock(&self.notes);
        let written = fs::write(&draft, ledger.to_json());
        let _ = written.and_then(|()| fs::rename(&draft, self.stem.with_extension(LEDGER)));
    }

    fn heap(&self) -> MutexGuard<'_, Heap> {
        lock(&self.heap)
    }

    /// It takes the dynamic linker's lock, so the caller must not hold the heap's.
    fn now(&self) -> Moment {
        Moment { site: site::current(&self.record, None), entry: lock(&self.record).latest() }
    }

    /// Tells the command of a finding, unless it has had one with the same `kind`.
    fn report(&self, kind: impl std::hash::Hash, finding: Finding) {
        self.tell_once(kind, &Event::Found { pid: process::id(), finding });
    }

    fn warn(&self, warning: &str) {
        self.tell_once(warning, &Event::Note(Note::Warning(warning.to_owned())));
    }

    /// For when the guard itself is why the program may fail, or cannot do its job.
    fn give_up(&self, reason: &str) {
        self.tell_once(reason, &Event::Hindered(reason.to_owned()));
    }

    /// For a launch of the guard's own kernel. After a fault or at exit, nothing is lost by that.
    fn note_failed_check(&self, code: Code) {
        if !driver::is_final(code) {
            self.give_up(&format!(
                "--guard has missed a check, since its launch gave {}",
                driver::status(code)
            ));
        }
    }

    fn tell_once(&self, kind: impl std::hash::Hash, event: &Event) {
        /// Each is a report, and so many already fill any screen.
        const MOST: usize = 100;
        let kind = std::hash::BuildHasher::hash_one(&FixedState::default(), kind);
        let told = &mut lock(&self.notes).told;
        if told.len() < MOST && told.insert(kind) {
            event.append_to(&self.stem.with_file_name(Log::NAME));
        }
    }
}
