//! What the command and the shim tell each other under `cukit run --guard`.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The extension of the file in which a process leaves its [`Ledger`] at a fault.
pub const LEDGER: &str = "ledger";
/// The same for its [`Coverage`]. That file is mapped into the process, and so survives `_exit`.
pub const COVERAGE: &str = "coverage";

/// What a texture over linear memory needs, which is the most that anything in CUDA does.
pub const FULL_ALIGNMENT: u64 = 512;

/// Each framework's variables, and the values that make each tensor an allocation of its own. Unless the
/// user has set one, cukit sets the first variable to the first value.
pub const FRAMEWORKS: [(&str, &[&str], &[&str]); 3] = [
    ("PyTorch", &["PYTORCH_CUDA_ALLOC_CONF", "PYTORCH_ALLOC_CONF"], &["backend:cudaMallocAsync"]),
    ("JAX", &["XLA_PYTHON_CLIENT_ALLOCATOR"], &["cuda_async", "platform"]),
    ("TensorFlow", &["TF_GPU_ALLOCATOR"], &["cuda_malloc"]),
];
/// With this, PyTorch has no pool either.
pub const NO_PYTORCH_POOL: &str = "PYTORCH_NO_CUDA_MEMORY_CACHING";

/// A device's address.
pub type Address = u64;

/// They go down as JSON, in the variable [`crate::run::GUARD`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Whether an allocation's start lies at unmapped addresses, in place of its end.
    pub guards_the_start: bool,
    pub alignment: u64,
    /// How much of a device's memory its small allocations may take, at a page each.
    pub percent: u64,
}

/// A call of the program's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// A [`crate::launches::Site::id`].
    pub site: u64,
    /// The number of the ring's latest entry at that time.
    pub entry: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allocation {
    /// It rises with each allocation, from 1.
    pub id: u64,
    /// What the program asked for.
    pub bytes: Range<Address>,
    /// The same with its padding.
    pub mapped: Range<Address>,
    /// The same with the unmapped addresses on each side, if it has any.
    pub reserved: Range<Address>,
    /// Whether it took over the pages of an allocation whose patterns had not been checked.
    pub inherits_patterns: bool,
    pub made: Moment,
    pub freed: Option<Moment>,
}

/// The living allocations of a process, and the latest of its freed ones.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub allocations: Vec<Allocation>,
    /// The pointers among the arguments of the latest launches, each after its launch's entry.
    pub arguments: Vec<(u64, Address)>,
}

/// A bug that the shim has found itself, and that is no fault.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    /// A pattern was changed, as far as so many bytes before the start and after the end.
    Overwritten {
        /// Those that had the same bytes since the last check.
        allocations: Vec<Allocation>,
        /// Whether none of them has been forgotten.
        is_whole: bool,
        before: u64,
        after: u64,
        /// The sites of the latest launches that had it as an argument, the latest first.
        users: Vec<u64>,
        /// Under `--sync`: the site of the launch that has just ended.
        culprit: Option<u64>,
    },
    FreedTwice {
        allocation: Allocation,
        site: u64,
    },
    /// A copy or a fill of these bytes was refused.
    BadCopy {
        allocation: Allocation,
        bytes: Range<Address>,
        site: u64,
    },
}

/// What an allocation has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protection {
    Pages,
    Patterns,
    Nothing,
}

/// How many allocations have got each [`Protection`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coverage(pub [u64; 3]);

impl Coverage {
    pub const SIZE: usize = size_of::<Self>();

    pub fn count(protection: Protection, file: &mut [u8]) {
        let word = &mut file.as_chunks_mut().0[protection as usize];
        *word = (u64::from_ne_bytes(*word) + 1).to_ne_bytes();
    }

    pub fn add(&mut self, file: &[u8]) {
        for (sum, word) in self.0.iter_mut().zip(file.as_chunks().0) {
            *sum += u64::from_ne_bytes(*word);
        }
    }
}

impl Allocation {
    pub fn size(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }
}

impl Settings {
    pub fn to_json(self) -> String {
        serde_json::to_string(&self).unwrap_or_default()
    }

    pub fn from_json(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}

impl Ledger {
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn from_json(text: &[u8]) -> Option<Self> {
        serde_json::from_slice(text).ok()
    }
}
