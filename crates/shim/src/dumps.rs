//! Turns the driver's core dumps on for this process, unless that would do harm.
//!
//! The driver reads its variables in `cuInit`, so this runs just before.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, process};

use cukit_cuda::driver::dotted;
use cukit_os::environment::switch_is_on;
use cukit_os::file::{self, Version};
use cukit_os::host;
use cukit_os::library::SharedLibrary;
use cukit_protocol::run::{self, DUMP_NAME, FILE, FLAGS, NO_MEMORY, ON_FAULT, SWITCHES, TOOL};

use crate::driver::{self, Code};
use crate::lock;

/// The first whose `cudadebugger.h` has the flags. Without them, a dump has all device memory.
const OLDEST_DRIVER: i32 = 12_040;

pub enum Dumps {
    /// With the reason, as a clause.
    Off(String),
    /// The user has named the file, so the shim cannot see it, and the driver aborts the process.
    Elsewhere,
    At(PathBuf),
}

impl Dumps {
    /// `serial` sets this process apart from an earlier one with its number. `unknown_call` is an
    /// entry point that the program has got from the driver in a form that the shim lacks.
    pub fn turn_on(folder: &Path, serial: u128, unknown_call: Option<&str>) -> Self {
        let obstacle = unknown_call
            .map(|name| format!("this driver's {name} is newer than cukit"))
            .or_else(obstacle);
        set_switches(obstacle.is_none());
        let has_own_file =
            env::var_os(FILE).is_some_and(|file| Path::new(&file).starts_with(folder));
        let dumps = if !switch_is_on(ON_FAULT) {
            Self::Off(obstacle.unwrap_or_else(|| format!("{ON_FAULT} turns dumps off")))
        } else if has_own_file {
            // Children inherit the variable, and so it keeps its %p.
            let file =
                |pid: &str| folder.join(format!("{DUMP_NAME}.{}.{pid}.{serial}", host::name()));
            replace(FILE, file("%p"));
            Self::At(file(&process::id().to_string()))
        } else {
            Self::Elsewhere
        };
        if env::var(FLAGS).is_ok_and(|flags| run::are_own_flags(&flags)) {
            let survival = if matches!(dumps, Self::At(_)) { "skip_abort," } else { "" };
            replace(FLAGS, format!("{survival}{NO_MEMORY}"));
        }
        dumps
    }

    pub fn are_on(&self) -> bool {
        !matches!(self, Self::Off(_))
    }

    /// Of the dump, if there is one.
    pub fn version(&self) -> Option<Version> {
        let Self::At(path) = self else { return None };
        fs::metadata(path).ok().as_ref().map(file::version)
    }

    /// The status of the fault in the dump, if that is whole.
    pub fn status(&self) -> Option<Code> {
        static KNOWN: Mutex<Option<(Version, Option<Code>)>> = Mutex::new(None);
        let (Self::At(path), version) = (self, self.version()?) else { return None };
        let read = || Some(cukit_dump::status(File::open(path).ok()?).ok()??.code);
        let mut known = lock(&KNOWN);
        known.take_if(|(its, _)| *its != version);
        known.get_or_insert_with(|| (version, read())).1
    }
}

pub fn set_switches(is_on: bool) {
    for switch in env::var(SWITCHES).unwrap_or_default().split_terminator(',') {
        replace(switch, if is_on { "1" } else { "0" });
    }
}

fn obstacle() -> Option<String> {
    let named = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mps = named("CUDA_MPS_PIPE_DIRECTORY").unwrap_or("/tmp/nvidia-mps".into());
    let no_jit =
        ["CUDA_DISABLE_PTX_JIT", "CUDA_DISABLE_JIT"].into_iter().find(|it| switch_is_on(it));
    if driver::version() < OLDEST_DRIVER {
        let oldest = dotted(OLDEST_DRIVER);
        Some(format!("a driver before CUDA {oldest} would put all device memory in it"))
    } else if Path::new(&mps).join("control").exists() {
        Some("MPS is running, and a dump would fault its other clients".to_owned())
    } else if named(TOOL).is_some() {
        Some(format!("{TOOL} is set, as by a profiler"))
    } else if named(FILE).is_none() || named(FLAGS).is_none() {
        Some(format!("{FILE} or {FLAGS} was removed from its environment"))
    } else {
        let no_jit = no_jit.map(|name| format!("{name} is set"));
        let cause = no_jit.or_else(|| SharedLibrary::open_error(c"libnvidia-ptxjitcompiler.so.1"));
        cause.map(|cause| format!("cukit needs the driver's PTX compiler for that: {cause}"))
    }
}

/// Changes a variable, but adds none.
#[allow(unsafe_code)]
fn replace(name: &str, value: impl AsRef<OsStr>) {
    if env::var_os(name).is_some() {
        // SAFETY: for a name that is there, glibc only swaps one pointer and frees nothing, so
        // another thread's `getenv` gets the old value or the new.
        unsafe { env::set_var(name, value) };
    }
}
