//! Reports: what failed, where it came from and what to do.
//!
//! `advice` has what is always true of a status, and a `snapshot` what a GPU core dump says. The caller
//! gathers any other facts. `text` and `json` print the same [`Report`] for people and for programs.

pub mod advice;
pub mod diagnosis;
mod json;
mod kernel_lines;
pub mod launched;
pub mod memory;
mod process;
pub mod snapshot;
mod text;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cukit_cuda::driver::{self, device::Device};
use cukit_cuda::status::Status;
use cukit_os::environment::setting;
use cukit_os::stdio;
use cukit_text::{quoted, warning};
use launched::Launched;
use memory::Memory;
pub use process::Process;
use snapshot::{Frame, Kernel};

/// The facts of one failure. Whatever does not apply is empty.
pub struct Report {
    /// The first line. It ends in a newline, unless a macro's own headline does not.
    pub headline: String,
    /// What failed.
    pub status: Status,
    /// Whether the program may go on as if nothing had happened.
    pub is_warning: bool,
    /// The call or the condition.
    pub expression: String,
    /// Its source file.
    pub file: String,
    /// Its line.
    pub line: i32,
    /// The fault that has made the context unusable.
    pub fault: Option<Status>,
    /// The device concerned.
    pub device: Option<DeviceFacts>,
    pub meaning: String,
    /// What was found out about this very failure.
    pub finding: String,
    /// Why the driver refused the call, in its own words.
    pub driver_words: String,
    pub next_step: String,
    /// Whether this call caused the failure or only noticed it.
    pub origin: &'static str,
    pub launches: Vec<Launch>,
    pub condition: Option<Condition>,
    /// The checked call that found a failed expectation.
    pub noticed_at: String,
    /// What a core dump says was running.
    kernels: Vec<Kernel>,
    launched: Launched,
    /// The stack of the host's call, in a report of `cukit run --guard`.
    call: Vec<Frame>,
    pub memory: Memory,
    process: Process,
    pub backtrace: Vec<String>,
}

/// What a report says of a device.
pub struct DeviceFacts {
    /// Its index among the visible devices.
    pub index: i32,
    /// Such as `NVIDIA H200`.
    pub name: String,
    /// Such as `sm_90`.
    pub architecture: String,
}

/// What a report says of a failed assertion or expectation.
pub struct Condition {
    pub count: u64,
    /// The values at the first failure, such as `i = 7, n = 4`.
    pub values: String,
    pub function: String,
    /// The block and the thread of the first failure, unless it failed on the host.
    pub position: Option<([u32; 3], [u32; 3])>,
}

/// One or more launches in a row from the same place.
pub struct Launch {
    /// The source file.
    pub file: String,
    /// The line of the check.
    pub line: i32,
    /// How many launches in a row, as far back as they are remembered.
    pub count: usize,
}

impl DeviceFacts {
    pub fn read(device: Device) -> driver::Result<Self> {
        let (major, minor) = device.compute_capability()?;
        let architecture = format!("sm_{major}{minor}");
        Ok(Self { index: device.ordinal(), name: device.name()?, architecture })
    }
}

impl Report {
    pub fn new(headline: String, status: Status, expression: &str, file: &str, line: i32) -> Self {
        Self {
            headline,
            status,
            is_warning: false,
            expression: expression.to_owned(),
            file: file.to_owned(),
            line,
            fault: None,
            device: None,
            meaning: String::new(),
            finding: String::new(),
            driver_words: String::new(),
            next_step: String::new(),
            origin: "",
            launches: Vec::new(),
            condition: None,
            noticed_at: String::new(),
            kernels: Vec::new(),
            launched: Launched::default(),
            call: Vec::new(),
            memory: Memory::default(),
            process: Process::current(),
            backtrace: Vec::new(),
        }
    }

    /// What is always true of a status.
    pub fn of_status(status: Status) -> Self {
        let library = status.library.title().to_string_lossy();
        let mut report = Self::new(format!("{library}: {status}\n"), status, "", "", 0);
        (report.meaning, report.next_step) = advice::about(status);
        if status.is_success() {
            "Nothing went wrong.".clone_into(&mut report.meaning);
        } else if report.meaning.is_empty() {
            report.meaning = format!("cukit knows only its name. See the manual of {library}.");
        }
        report.fault = Some(status).filter(|status| status.is_sticky());
        Self { is_warning: status.is_warning(), process: Process::default(), ..report }
    }

    /// The report as people read it.
    pub fn to_text(&self) -> String {
        text::render(self)
    }

    /// The first line with the place of the launch, to repeat after other output. There is none if
    /// reports are for programs.
    pub fn summary(&self) -> Option<String> {
        let headline = self.headline.trim_end();
        let site = Some(&*self.launched.sites).filter(|sites| sites.len() == 1);
        let line = site.and_then(|sites| sites[0].frames.first()?.line());
        let place = line.map(|line| format!(", launched at {}:{}", line.file, line.number));
        (setting("CUKIT_REPORT") != "json")
            .then(|| headline.to_owned() + &place.unwrap_or_default())
    }

    /// Writes the report to stderr in one piece, in the form that `CUKIT_REPORT` asks for.
    pub fn print(&self) {
        self.print_with(stdio::eprint);
    }

    /// The same, to wherever `write` puts it.
    pub fn print_with(&self, write: impl FnOnce(String)) {
        static HAS_WARNED: AtomicBool = AtomicBool::new(false);
        let form = setting("CUKIT_REPORT");
        write(if form == "json" { json::render(self) } else { self.to_text() });
        if !["", "text", "json"].contains(&form.as_str()) && !HAS_WARNED.swap(true, Relaxed) {
            let form = quoted(form.as_bytes());
            warning::print(&format!("CUKIT_REPORT={form} was read as text; write text or json"));
        }
    }
}
