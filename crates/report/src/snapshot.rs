//! What a GPU was running at one moment, as a core dump tells it, and the report of that.

use cukit_cuda::status::{Library, Status, code};
use cukit_text::count::counted;

use super::launched::Launched;
use super::{DeviceFacts, Process, Report};

/// One device, when a kernel faulted or when it was asked for a dump.
pub struct Snapshot {
    /// The device.
    pub device: DeviceFacts,
    /// What went wrong, if anything did.
    pub fault: Option<Fault>,
    /// Whether other threads faulted at the same time, in ways that `kernels` does not show.
    pub has_other_faults: bool,
    /// The kernels that faulted or, if none did, all that were running. The busiest comes first.
    pub kernels: Vec<Kernel>,
    /// For a bad address in global memory: those that the faulting warps seem to have used.
    pub accesses: Option<Vec<u64>>,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// The status that the program's calls would have returned.
    pub status: Status,
    /// What happened, in plain words.
    pub meaning: &'static str,
    /// What to do about it.
    pub next_step: &'static str,
}

/// One launch of a kernel.
pub struct Kernel {
    /// Missing if the dump does not tell which kernel it was.
    pub name: Option<Name>,
    /// Missing if the launch had ended before the dump was made.
    pub shape: Option<Shape>,
    /// The bytes of its arguments, if the dump has them.
    pub arguments: Vec<u8>,
    /// Where its warps were. The place with the most warps comes first.
    pub places: Vec<Place>,
}

/// The demangled name of a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// With no parameters, and with no template arguments if those are long.
    pub short: String,
    /// The whole signature.
    pub full: String,
}

/// The dimensions of a launch.
#[derive(Clone, Copy)]
pub struct Shape {
    /// In blocks.
    pub grid: [u32; 3],
    /// In threads.
    pub block: [u32; 3],
}

/// A place in the code, and the warps that were there.
pub struct Place {
    /// The function and its callers, innermost first. Empty if the dump does not tell.
    pub frames: Vec<Frame>,
    /// How many warps were there. It is 0 if they had ended before the dump was made.
    pub warps: usize,
    /// The one with the lowest block and thread.
    pub first_warp: Option<Threads>,
}

/// One function of a call stack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    /// Its short name.
    pub function: String,
    /// Where in it.
    pub position: Position,
    /// Whether it was inlined into the next frame.
    pub is_inlined: bool,
}

/// A position in a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// In the source.
    Line(SourceLine),
    /// In bytes of machine code, for a function that was compiled without `-lineinfo`.
    Offset(u64),
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// The file's path on the machine that compiled it.
    pub file: String,
    /// The size that the file had then, if the compiler recorded it.
    pub file_size: Option<u64>,
    /// The first line is 1.
    pub number: u32,
    /// What the line says, if the file is at hand.
    pub text: Option<String>,
}

/// Consecutive threads of one block, of which at least one is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads {
    /// Their block's index.
    pub block: [u32; 3],
    /// The first one's index.
    pub first: [u32; 3],
    /// The last one's index.
    pub last: [u32; 3],
}

impl Frame {
    /// Its line, unless it was compiled without `-lineinfo`.
    pub fn line(&self) -> Option<&SourceLine> {
        match &self.position {
            Position::Line(line) => Some(line),
            Position::Offset(_) => None,
        }
    }
}

impl Place {
    /// The innermost line that is the program's own. A bad `atomicAdd` faults in the toolkit's header.
    fn own_line(&self) -> Option<&SourceLine> {
        // nvcc reaches its headers through its own `bin`. Other compilers name them directly.
        const LIBRARIES: [&str; 3] = ["/bin/../", "-linux/include/", "/include/cukit/"];
        let lines = self.frames.iter().filter_map(Frame::line);
        lines.min_by_key(|line| LIBRARIES.iter().any(|part| line.file.contains(part)))
    }
}

const ADD_LINEINFO: &str = "Compile with -lineinfo to see the line; it costs no speed.";
const CHECK_THE_INPUTS: &str =
    "The kernel is a library's, so check the indices, sizes and pointers that your call gave it.";
const FIND_THE_PLACE: &str =
    "Run under compute-sanitizer, which is slow but stops at the instruction.";
const LOOK_AT_WAITS: &str = "Look for a loop that cannot end, a barrier that some threads skip, or a wait for work that cannot start.";

impl Report {
    /// The report of a snapshot of `process`. `findings` are what the caller knows beyond the dump.
    pub fn of_snapshot(
        snapshot: Snapshot,
        process: Process,
        launched: Launched,
        findings: &[String],
    ) -> Self {
        let Snapshot { device, fault, has_other_faults, kernels, .. } = snapshot;
        let mut report = match fault {
            Some(fault) => Self::of_fault(fault, kernels.first()),
            None => Self::of_running(kernels.len()),
        };
        let mut places = kernels.iter().flat_map(|kernel| &kernel.places);
        let mut names = kernels.iter().filter_map(|kernel| kernel.name.as_ref());
        if launched.is_librarys() || names.any(|name| name.short.starts_with("at::native::")) {
            // An assertion's own message says more.
            if fault.is_some_and(|fault| fault.status.code != code::ASSERT) {
                CHECK_THE_INPUTS.clone_into(&mut report.next_step);
            }
        } else if places.any(|place| !place.frames.is_empty() && place.own_line().is_none()) {
            report.next_step = format!("{ADD_LINEINFO} {}", report.next_step);
        }
        let others = has_other_faults.then_some("The GPU had other faults at the same time.");
        let findings: Vec<&str> =
            others.into_iter().chain(findings.iter().map(String::as_str)).collect();
        Self {
            device: Some(device),
            kernels,
            launched,
            process,
            finding: findings.join(" "),
            ..report
        }
    }

    /// The report of a dump that says nothing but that the driver began it.
    pub fn of_unreadable_dump(process: Process, launched: Launched, findings: &[String]) -> Self {
        let headline = "cukit: a process left a GPU core dump that cannot be read\n".to_owned();
        Self {
            meaning: "A kernel faulted, unless the dump was asked for.".to_owned(),
            finding: findings.join(" "),
            next_step: "Check that the dump's disk has room, and that nothing killed the process."
                .to_owned(),
            launched,
            process,
            ..Self::new(
                headline,
                Status { library: Library::Runtime, code: code::UNKNOWN },
                "",
                "",
                0,
            )
        }
    }

    /// The report of a process that was told of `fault`, but left no dump. `finding` says why.
    pub fn of_fault_without_dump(
        fault: Status,
        process: Process,
        launched: Launched,
        finding: String,
    ) -> Self {
        let mut report = Self::of_status(fault);
        if fault.code == code::UNKNOWN {
            "The driver did not say what kind of fault it was.".clone_into(&mut report.meaning);
        }
        Self {
            headline: format!("cukit: a kernel faulted: {fault}\n"),
            finding,
            next_step: if launched.is_librarys() { CHECK_THE_INPUTS } else { FIND_THE_PLACE }
                .to_owned(),
            launched,
            process,
            ..report
        }
    }

    /// The report of a process that has not ended in time, and left no dump. `finding` says why.
    pub fn of_hang_without_dump(process: Process, launched: Launched, finding: String) -> Self {
        let headline = "cukit: a process that uses a GPU was still running\n".to_owned();
        Self { finding, launched, process, ..Self::new(headline, Status::STILL_RUNNING, "", "", 0) }
    }

    fn of_fault(fault: Fault, kernel: Option<&Kernel>) -> Self {
        let name = kernel.and_then(|kernel| kernel.name.as_ref()).map(|name| &*name.short);
        let line = kernel.and_then(|kernel| kernel.places.first()?.own_line());
        let (file, number) = line.map_or(("", 0), |line| (&line.file, line.number));
        let place = line.map_or("cukit".to_owned(), |_| format!("{file}:{number}"));
        let subject = name.map_or("a kernel".to_owned(), |name| format!("kernel {name}"));
        let headline = format!("{place}: {subject} faulted: {}\n", fault.status);
        let number = number.try_into().unwrap_or(0);
        let has_place =
            kernel.and_then(|kernel| kernel.places.first()).is_some_and(|at| !at.frames.is_empty());
        Self {
            fault: Some(fault.status),
            meaning: fault.meaning.to_owned(),
            next_step: if has_place { fault.next_step } else { FIND_THE_PLACE }.to_owned(),
            ..Self::new(headline, fault.status, name.unwrap_or_default(), file, number)
        }
    }

    fn of_running(kernels: usize) -> Self {
        let (headline, next_step) = match kernels {
            0 => ("no kernel".to_owned(), "Look at the host's threads, with a debugger."),
            _ => (counted(kernels, "kernel"), LOOK_AT_WAITS),
        };
        let verb = if kernels > 1 { "were" } else { "was" };
        let headline = format!("cukit: {headline} {verb} running\n");
        let report = Self::new(headline, Status::STILL_RUNNING, "", "", 0);
        Self { next_step: next_step.to_owned(), ..report }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own_file(files: &[&str]) -> String {
        let frame = |file: &&str| {
            let line =
                SourceLine { file: file.to_string(), file_size: None, number: 1, text: None };
            Frame { function: String::new(), position: Position::Line(line), is_inlined: true }
        };
        let place = Place { frames: files.iter().map(frame).collect(), warps: 1, first_warp: None };
        place.own_line().unwrap().file.clone()
    }

    #[test]
    fn the_headline_has_the_programs_own_line_if_there_is_one() {
        let toolkit = "/opt/cuda/bin/../include/device_atomic_functions.hpp";
        let cukit = "/usr/include/cukit/detail/assert_fatal.hpp";
        assert_eq!(own_file(&[toolkit, cukit, "/my/include/a.h", "/my/a.cu"]), "/my/include/a.h");
        assert_eq!(own_file(&[toolkit, cukit]), toolkit);
    }
}
