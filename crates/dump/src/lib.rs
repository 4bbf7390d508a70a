//! Reads the core dump that NVIDIA's driver writes for a GPU, and says where its warps were.
//!
//! The format is that of `cudacoredump.h`, which comes with cuda-gdb: an ELF file whose sections are
//! tables, and copies of the loaded modules.
//!
//! 1. `sections` finds the tables, and `state` reads the devices and their warps from them.
//! 2. `blame` picks the warps that faulted, or all of them if none did.
//! 3. `code` turns their addresses into functions and lines, with `lines`, `debug_info` and `names`.
//! 4. `grouping` counts the warps at each place, and `accesses` reads the addresses that they used.
//!
//! A dump is untrusted. Whatever grows with its contents is paid for from one `budget`.

#![forbid(unsafe_code)]

mod accesses;
mod blame;
mod budget;
mod code;
mod debug_info;
mod faults;
mod grouping;
mod lines;
mod names;
mod sections;
mod state;

use std::io::{Read, Seek};

use anyhow::Result;
use code::Code;
use cukit_cuda::status::Status;
use cukit_report::snapshot::Snapshot;
pub use names::{demangle, printable};
use sections::Sections;

/// The status of the first fault, which is quicker to find than a snapshot.
pub fn status(file: impl Read + Seek) -> Result<Option<Status>> {
    let devices = state::devices(&mut Sections::open(file)?)?;
    Ok(devices.iter().find_map(blame::fault).map(|fault| fault.status))
}

/// A snapshot of each device with a fault. If there is none, of each busy one, or else of the first.
///
/// # Errors
/// If `file` is no GPU core dump, or is cut short, damaged or too large.
pub fn read(file: impl Read + Seek) -> Result<Vec<Snapshot>> {
    let mut sections = Sections::open(file)?;
    let mut devices = state::devices(&mut sections)?;
    if devices.iter().any(|device| blame::fault(device).is_some()) {
        devices.retain(|device| blame::fault(device).is_some());
    } else if devices.iter().any(|device| !device.warps.is_empty()) {
        devices.retain(|device| !device.warps.is_empty());
    } else {
        devices.truncate(1);
    }
    let mut snapshots = Vec::new();
    for device in devices {
        let fault = blame::fault(&device);
        let stops =
            fault.map_or_else(|| blame::running(&device), |fault| blame::faulted(&device, fault));
        let code = Code::read(&mut sections, &device, &stops)?;
        let has_other_faults =
            fault.is_some_and(|fault| blame::has_other_faults(&device, fault, &stops));
        let fault = fault.map(|fault| blame::narrowed(fault, &stops, &code));
        let kernels = grouping::kernels(&device, &stops, &code, &mut sections.budget)?;
        let is_global = fault == Some(faults::ILLEGAL_ADDRESS);
        let accesses = is_global.then(|| accesses::of(&mut sections, &stops, &code)).transpose()?;
        snapshots.push(Snapshot {
            device: device.facts,
            fault,
            has_other_faults,
            kernels,
            accesses,
        });
    }
    Ok(snapshots)
}
