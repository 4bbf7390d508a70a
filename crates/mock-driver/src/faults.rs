//! What a kernel's fault does, as driver 580 was seen to do it on an H100.
//!
//! Without dumps, the fault is there as the kernel ends. With them, it is noticed only by the next kernel.
//! The driver then writes the dump, and either aborts or reports success for a few calls more. It then
//! takes a failed assertion for a trap. If CUPTI is loaded, it deadlocks before the dump. It crashes a
//! process that exits too soon after the dump.
//!
//! A program steers this with variables. `MOCK_STATUS` is the fault's status, and `MOCK_DUMP` the file to
//! give as the dump. Without that there is none, as after a profiler. `MOCK_DELAY` is the number of calls,
//! and `MOCK_TIDY_MS` how long the driver is busy after its dump.

use std::collections::BTreeMap;
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use cukit_cuda::status::code;
use cukit_os::environment::{setting, switch_is_on};
use cukit_os::host;
use cukit_os::library::SharedLibrary;

#[derive(Default)]
pub(crate) struct Faults {
    dumps: Option<Dumps>,
    devices: BTreeMap<usize, Fault>,
}

#[derive(Clone)]
struct Dumps {
    from: String,
    to: String,
    aborts: bool,
}

#[derive(PartialEq)]
enum Fault {
    Unnoticed,
    /// So many calls still succeed.
    Noticed(u32),
}

impl Faults {
    pub fn read_settings(&mut self) {
        let path = |name| {
            let path = env::var(name).ok()?.replace("%p", &process::id().to_string());
            Some(path.replace("%h", &host::name()).replace("%t", "1"))
        };
        let aborts = !setting("CUDA_COREDUMP_GENERATION_FLAGS").contains("skip_abort");
        let files = path("MOCK_DUMP").zip(path("CUDA_COREDUMP_FILE"));
        let dumps = files.map(|(from, to)| Dumps { from, to, aborts });
        let pipe = path("CUDA_COREDUMP_PIPE")
            .filter(|_| switch_is_on("CUDA_ENABLE_USER_TRIGGERED_COREDUMP"));
        if let Some((pipe, dumps)) = pipe.zip(dumps.clone()) {
            Command::new("mkfifo").arg(&pipe).status().unwrap();
            thread::spawn(move || fs::read(pipe).map(|_| dumps.write()));
        }
        self.dumps = dumps.filter(|_| switch_is_on("CUDA_ENABLE_COREDUMP_ON_EXCEPTION"));
    }

    pub fn run_kernel(&mut self, device: usize, faults: bool) {
        if let (Some(dumps), Some(fault @ Fault::Unnoticed)) =
            (&self.dumps, self.devices.get_mut(&device))
        {
            if let Some(cupti) = SharedLibrary::already_loaded(c"libcupti.so.13") {
                deadlock(cupti);
            }
            dumps.write();
            crash_at_an_early_exit();
            *fault = Fault::Noticed(setting("MOCK_DELAY").parse().unwrap_or(8));
        } else if faults {
            let fault = if self.dumps.is_some() { Fault::Unnoticed } else { Fault::Noticed(0) };
            self.devices.entry(device).or_insert(fault);
        }
    }

    pub fn check(&mut self, device: usize) -> Result<(), i32> {
        match self.devices.get_mut(&device) {
            Some(Fault::Noticed(0)) => {
                let status = setting("MOCK_STATUS").parse().unwrap_or(code::ILLEGAL_ADDRESS);
                let is_mistaken = status == code::ASSERT && self.dumps.is_some();
                return Err(if is_mistaken { code::LAUNCH_FAILURE } else { status });
            }
            Some(Fault::Noticed(calls)) => *calls -= 1,
            _ => {}
        }
        Ok(())
    }

    pub fn reset(&mut self, device: usize) {
        assert!(
            self.devices.remove(&device) != Some(Fault::Unnoticed),
            "the real driver hangs here"
        );
    }
}

#[allow(unsafe_code)]
fn crash_at_an_early_exit() {
    static IS_BUSY: AtomicBool = AtomicBool::new(true);
    unsafe extern "C" {
        safe fn atexit(handler: extern "C" fn()) -> i32;
    }
    extern "C" fn destroy_the_debugger() {
        if IS_BUSY.load(SeqCst) {
            process::abort();
        }
    }
    let tidy_up = || {
        let (start, time) = (Instant::now(), setting("MOCK_TIDY_MS").parse().unwrap_or(0));
        thread::sleep(Duration::from_millis(50));
        while start.elapsed() < Duration::from_millis(time) {}
        IS_BUSY.store(false, SeqCst);
    };
    thread::Builder::new().name("cuda-EvtHandlr".to_owned()).spawn(tidy_up).unwrap();
    atexit(destroy_the_debugger);
}

#[allow(unsafe_code)]
fn deadlock(cupti: SharedLibrary) {
    #[unsafe(no_mangle)]
    extern "C" fn cukit_mock_call_back(function: extern "C" fn()) {
        function();
    }
    extern "C" fn wait_for_the_gpu() {
        loop {
            thread::yield_now();
        }
    }
    // SAFETY: it is the function above, in the copy that stands for CUPTI.
    let call_back: extern "C" fn(extern "C" fn()) =
        unsafe { cupti.function(c"cukit_mock_call_back") }.unwrap();
    let events = thread::Builder::new().name("cuda-EvtHandlr".to_owned());
    events.spawn(move || call_back(wait_for_the_gpu)).unwrap().join().unwrap();
}

impl Dumps {
    fn write(&self) {
        fs::copy(&self.from, &self.to).unwrap();
        if self.aborts {
            process::abort();
        }
    }
}
