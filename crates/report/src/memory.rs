//! The allocations that a report is about, as `cukit run --guard` recorded them.

use cukit_cuda::status::{Library, Status, code};
use cukit_text::count::counted;

use super::launched::{self, Launched};
use super::snapshot::Frame;
use super::{Process, Report};

/// How many allocations people are shown. The JSON has them all.
const SHOWN: usize = 6;

#[derive(Default)]
pub struct Memory {
    /// What the allocations are. It is empty if there is one, and that is certain.
    pub note: &'static str,
    pub allocations: Vec<Allocation>,
}

pub struct Allocation {
    pub address: u64,
    pub size: u64,
    /// Where it was left, if that is known.
    pub overrun: Option<Overrun>,
    pub allocated: Vec<Frame>,
    /// If that was before the report's access.
    pub freed: Option<Vec<Frame>>,
}

/// The offset of a bad byte from the start of its allocation, and so negative or at least the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun(pub i64);

/// A bug that is no fault.
#[derive(Clone, Copy)]
pub enum Misuse {
    Store,
    SecondFree,
    /// Of so many bytes.
    Copy(u64),
}

impl Memory {
    pub(super) fn lines(&self) -> Vec<String> {
        if let ("", [allocation]) = (self.note, &*self.allocations) {
            return allocation.lines();
        }
        let mut lines = vec![self.note.to_owned()];
        for allocation in self.allocations.iter().take(SHOWN) {
            let marks = ["- "].into_iter().chain(["  "].into_iter().cycle());
            lines.extend(marks.zip(allocation.lines()).map(|(mark, line)| mark.to_owned() + &line));
        }
        if let Some(rest @ [_, ..]) = self.allocations.get(SHOWN..) {
            lines.push(format!("and {}", counted(rest.len(), "other allocation")));
        }
        lines
    }
}

impl Allocation {
    fn lines(&self) -> Vec<String> {
        let what = match self.overrun {
            Some(Overrun(offset @ ..0)) => {
                format!(", used at offset {offset}, before its start")
            }
            Some(Overrun(offset)) => {
                let beyond = offset.unsigned_abs() - self.size + 1;
                format!(", used at offset {offset}, {} past its end", bytes(beyond))
            }
            None if self.freed.is_some() => ", which had been freed".to_owned(),
            None => String::new(),
        };
        let mut lines = vec![format!("{} at {:#x}{what}", bytes(self.size), self.address)];
        lines.extend(launched::stack("allocated in", &self.allocated));
        lines.extend(self.freed.iter().flat_map(|frames| launched::stack("freed in", frames)));
        lines
    }
}

fn bytes(count: u64) -> String {
    counted(count.try_into().unwrap_or(usize::MAX), "byte")
}

impl Report {
    /// `call` is the stack of the host's call that had the bug, if one did.
    pub fn of_misuse(
        misuse: Misuse,
        memory: Memory,
        launched: Launched,
        call: Vec<Frame>,
        process: Process,
    ) -> Self {
        let is_freed = memory.allocations.iter().any(|allocation| allocation.freed.is_some());
        let (code, what, meaning, next_step) = match misuse {
            Misuse::Store => (
                code::ILLEGAL_ADDRESS,
                "a store went outside an allocation".to_owned(),
                "The bytes beside an allocation have changed. The store did not fault, so the program went on.",
                "Hold the kernel's bounds against the allocation's size.",
            ),
            Misuse::SecondFree => (
                code::INVALID_VALUE,
                "memory was freed twice".to_owned(),
                "The second free has failed. Had the address been used again, it would have freed another allocation.",
                "Remove one of the frees, or set the pointer to null after the first.",
            ),
            Misuse::Copy(size) => (
                code::INVALID_VALUE,
                format!(
                    "a copy or a fill of {} {}",
                    bytes(size),
                    if is_freed { "used freed memory" } else { "went outside an allocation" }
                ),
                "The call has failed, and has changed nothing.",
                "Hold its pointer and its size against the allocation, and check what the call returns.",
            ),
        };
        let launch = launched.sites.first().filter(|_| launched.note.is_empty());
        let frames = launch.map_or(&call, |site| &site.frames);
        let line = frames.first().and_then(Frame::line);
        let (file, number) = line.map_or(("", 0), |line| (&line.file, line.number));
        let place = line.map_or("cukit".to_owned(), |_| format!("{file}:{number}"));
        let status = Status { library: Library::Runtime, code };
        let report = Self::new(
            format!("{place}: {what}\n"),
            status,
            "",
            file,
            number.try_into().unwrap_or(0),
        );
        Self {
            meaning: meaning.to_owned(),
            next_step: next_step.to_owned(),
            launched,
            memory,
            call,
            process,
            ..report
        }
    }
}
