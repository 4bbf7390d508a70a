//! The record that a process keeps of its launches, in two files that outlive it.
//!
//! The [`RING`] is mapped into the process, and holds its latest launches and waits as numbers. The
//! log of [`SITES`] says once, with an event, what each number stands for.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub const RING: &str = "ring";
pub const SITES: &str = "sites";

/// How the files begin that only pass a call on.
pub const RUNTIMES: [&str; 3] = ["libcuda.so", "libcudart", "libcukit"];
/// How the files begin that launch kernels of their own.
pub const LIBRARIES: [&str; 13] = [
    "libcublas",
    "libcudnn",
    "libcufft",
    "libcurand",
    "libcusolver",
    "libcusparse",
    "libcutensor",
    "libnccl",
    "libnpp",
    "libnvjpeg",
    "libtensorflow",
    "libtorch",
    "xla_cuda_plugin",
];

pub fn begins_with(text: &str, beginnings: &[&str]) -> bool {
    beginnings.iter().any(|beginning| text.starts_with(beginning))
}

/// A stream's queue holds about a thousand launches, and the host waits when it is full. So no launch
/// with this many behind it in its stream can still be running.
const DEEPEST_QUEUE: usize = 2048;
pub const ENTRIES: usize = 4 * DEEPEST_QUEUE;
const ENTRY_SIZE: usize = 32;
pub const RING_SIZE: usize = ENTRIES * ENTRY_SIZE;

/// A kernel or a graph, with the call stack that launched it. Another call has a site as a graph does.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub id: u64,
    pub is_graph: bool,
    pub kernel: KernelFacts,
    /// Each of the three stacks begins with its innermost frame.
    pub native: Vec<NativeFrame>,
    pub python: Vec<PythonFrame>,
    /// On one of PyTorch's autograd threads: the stack of the thread that waits in `backward()`.
    pub python_caller: Vec<PythonFrame>,
}

/// What the driver says of a kernel. Before CUDA 12.4 it may say nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KernelFacts {
    pub symbol: Option<String>,
    /// Where each parameter lies among the bytes that a dump shows.
    pub parameters: Vec<Range<usize>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct NativeFrame {
    /// The file of the program or the library.
    pub module: String,
    /// Its size and its time, which tell whether it has been rebuilt since.
    pub version: Option<(u64, i64, i64)>,
    /// An address inside the call instruction, as that file numbers it.
    pub address: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PythonFrame {
    pub file: String,
    pub function: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Launch {
    /// A [`Site::id`], which is never 0 or 1.
    pub site: u64,
    /// The [`digest`] of its dimensions and its arguments.
    pub arguments: u64,
}

/// A stream by the numbers that the shim gives, which start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queue {
    pub context: u32,
    /// In a wait, 0 stands for every stream of the context.
    pub stream: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Launch(Queue, Launch),
    /// A wait has shown that the launches up to this entry's number ended well.
    Finished(Queue, u64),
    /// No wait has seen this stream since the entry with this number, which will soon be overwritten.
    Reminder(Queue, u64),
}

/// A hash on which the shim and the command agree.
pub fn hasher() -> impl Hasher {
    foldhash::quality::FixedState::default().build_hasher()
}

/// Tells one launch of a kernel from another by what a dump also has.
pub fn digest<'a>(
    grid: [u32; 3],
    block: [u32; 3],
    arguments: impl Iterator<Item = &'a [u8]>,
) -> u64 {
    let mut hasher = hasher();
    (grid, block).hash(&mut hasher);
    arguments.for_each(|bytes| hasher.write(bytes));
    hasher.finish()
}

impl Entry {
    /// Puts it in the ring, in place of the oldest. Numbers start at 1.
    pub fn write(self, number: u64, ring: &mut [u8]) {
        let (queue, site, value) = match self {
            Self::Launch(queue, launch) => (queue, launch.site, launch.arguments),
            Self::Finished(queue, up_to) => (queue, 0, up_to),
            Self::Reminder(queue, first) => (queue, 1, first),
        };
        let queue = u64::from(queue.context) << 32 | u64::from(queue.stream);
        let words = [number, queue, site, value].map(u64::to_ne_bytes);
        let start = usize::try_from(number % ENTRIES as u64).unwrap_or(0) * ENTRY_SIZE;
        ring[start..][..ENTRY_SIZE].copy_from_slice(words.as_flattened());
    }

    #[expect(clippy::cast_possible_truncation, reason = "the word holds two halves")]
    fn read(words: [[u8; 8]; 4]) -> (u64, Self) {
        let [number, queue, site, value] = words.map(u64::from_ne_bytes);
        let queue = Queue { context: (queue >> 32) as u32, stream: queue as u32 };
        let entry = match site {
            0 => Self::Finished(queue, value),
            1 => Self::Reminder(queue, value),
            _ => Self::Launch(queue, Launch { site, arguments: value }),
        };
        (number, entry)
    }
}

/// The launches in a ring, the latest first.
#[derive(Debug, Default, PartialEq)]
pub struct History {
    pub all: Vec<Launch>,
    /// Those that no wait has shown to have ended well.
    pub unfinished: Vec<Launch>,
    /// The number of each one's entry.
    pub unfinished_entries: Vec<u64>,
    /// Whether a launch that may still have been running has been overwritten.
    pub has_lost_any: bool,
}

impl History {
    pub fn read(ring: &[u8]) -> Self {
        let entries = ring.as_chunks().0.as_chunks().0.iter().copied().map(Entry::read);
        let mut entries: Vec<_> = entries.filter(|&(number, _)| number != 0).collect();
        entries.sort_unstable_by_key(|&(number, _)| std::cmp::Reverse(number));
        let oldest = entries.last().map_or(0, |&(number, _)| number);
        let mut history = Self::default();
        let (mut lost, mut kept) = (Vec::new(), HashMap::<Queue, usize>::new());
        let mut finished: HashMap<Queue, u64> = HashMap::new();
        for (number, entry) in entries {
            let is_finished = |queue, number| {
                let covers = |queue| finished.get(&queue).is_some_and(|&up_to| number <= up_to);
                covers(queue) || covers(Queue { stream: 0, ..queue })
            };
            match entry {
                Entry::Reminder(queue, first) => {
                    lost.extend((first < oldest && !is_finished(queue, first)).then_some(queue));
                }
                Entry::Finished(queue, up_to) => {
                    let latest = finished.entry(queue).or_default();
                    *latest = up_to.max(*latest);
                }
                Entry::Launch(queue, launch) => {
                    history.all.push(launch);
                    *kept.entry(queue).or_default() += 1;
                    if !is_finished(queue, number) {
                        history.unfinished.push(launch);
                        history.unfinished_entries.push(number);
                    }
                }
            }
        }
        history.has_lost_any =
            lost.iter().any(|it| kept.get(it).is_none_or(|&kept| kept < DEEPEST_QUEUE));
        history
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(context: u32, stream: u32, site: u64) -> Entry {
        Entry::Launch(Queue { context, stream }, Launch { site, arguments: !site })
    }

    fn history(entries: impl IntoIterator<Item = Entry>) -> History {
        let mut ring = vec![0; RING_SIZE];
        (1..).zip(entries).for_each(|(number, entry)| entry.write(number, &mut ring));
        History::read(&ring)
    }

    fn sites(launches: &[Launch]) -> Vec<u64> {
        launches.iter().map(|launch| launch.site).collect()
    }

    #[test]
    fn a_wait_finishes_only_the_earlier_launches_of_its_stream_or_context() {
        let wait = |context, stream, up_to| Entry::Finished(Queue { context, stream }, up_to);
        let launches = [launch(1, 1, 11), launch(1, 2, 12), launch(2, 1, 13), launch(1, 1, 14)];
        let after = |wait| history(launches.into_iter().chain([wait]));
        assert_eq!(sites(&after(wait(1, 1, 3)).unfinished), [14, 13, 12]);
        assert_eq!(sites(&after(wait(1, 0, 4)).unfinished), [13]);
        assert_eq!(sites(&after(wait(1, 0, 4)).all), [14, 13, 12, 11]);
    }

    #[test]
    fn only_a_stream_that_others_have_pushed_out_has_lost_launches() {
        let queue = |stream| Queue { context: 1, stream };
        let after = |last: &[Entry]| {
            let flood = (2..10_000).map(|site| launch(1, 2, site));
            history([launch(1, 1, 2)].into_iter().chain(flood).chain(last.to_vec())).has_lost_any
        };
        assert!(after(&[Entry::Reminder(queue(1), 1)]));
        assert!(!after(&[Entry::Reminder(queue(2), 2)]));
        assert!(!after(&[Entry::Reminder(queue(1), 1), Entry::Finished(queue(0), 9999)]));
    }

    #[test]
    fn a_full_ring_keeps_the_latest_launches() {
        let history = history((1..=20_000).map(|site| launch(1, 1, site)));
        assert_eq!(sites(&history.unfinished), (11_809..=20_000).rev().collect::<Vec<_>>());
    }
}
