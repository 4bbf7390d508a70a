//! The devices of a dump, with their grids and warps. The offsets are those of `cudacoredump.h`.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use anyhow::{Result, ensure};
use cukit_report::DeviceFacts;
use cukit_report::snapshot::Shape;

use crate::names::printable;
use crate::sections::{Entry, Kind, Parent, Sections};

/// How many callers of a function are followed.
const MOST_CALLERS: usize = 16;

pub struct Device {
    pub facts: DeviceFacts,
    /// In bytes.
    pub instruction_size: u64,
    /// The launches that were running, by their ids.
    pub grids: BTreeMap<u64, Grid>,
    pub warps: Vec<Warp>,
    /// What each multiprocessor with an exception recorded. This outlives the warp that caused it.
    pub exceptions: Vec<Exception>,
    pub modules: Vec<Parent>,
}

pub struct Grid {
    /// The address of the kernel's first instruction.
    pub entry: u64,
    pub shape: Shape,
    pub arguments: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Exception {
    /// A `CUDBGException_t`.
    pub number: u32,
    pub address: Option<u64>,
}

pub struct Warp {
    /// Its position in [`Device::warps`].
    pub number: usize,
    pub id: Parent,
    pub grid: u64,
    pub block: [u32; 3],
    /// The instruction that faulted. The warp may have run on from there.
    pub fault_address: Option<u64>,
    /// Whether it stopped itself, as `__trap()` does.
    pub has_trapped: bool,
    /// Its threads, by where they stand. There are several such groups if it has diverged.
    pub branches: Vec<Branch>,
}

/// The threads of one warp that stand at one instruction.
pub struct Branch {
    /// The next instruction that they would run.
    pub next: u64,
    /// The one before that in memory.
    pub previous: u64,
    /// The calls that they are in, innermost first. A recursion counts once.
    pub calls: Vec<u64>,
    /// A `CUDBGException_t`, or 0.
    pub exception: u32,
    /// Whether the warp was running these threads, and not others.
    pub is_active: bool,
    pub first_thread: [u32; 3],
    pub last_thread: [u32; 3],
}

pub fn devices(dump: &mut Sections<impl Read + Seek>) -> Result<Vec<Device>> {
    let entries = dump.table(Kind::Devices, Parent::default())?;
    ensure!(!entries.is_empty(), "it is damaged: it lists no device");
    ensure!(entries.len() <= 256, "it is damaged: it lists {} devices", entries.len());
    entries.iter().map(|entry| device(dump, entry)).collect()
}

fn device(dump: &mut Sections<impl Read + Seek>, entry: &Entry) -> Result<Device> {
    let facts = DeviceFacts {
        name: printable(&dump.string(entry.u64(0))?),
        index: entry.u32(24).cast_signed(),
        architecture: format!("sm_{}{}", entry.u32(56), entry.u32(60)),
    };
    let grids = dump.table(Kind::Grids, entry.id)?.into_iter().map(|grid| {
        let shape = Shape { grid: grid.xyz(72), block: grid.xyz(84) };
        Ok((grid.u64(0), Grid { entry: grid.u64(24), shape, arguments: dump.arguments(grid.id)? }))
    });
    let (grids, instruction_size) = (grids.collect::<Result<_>>()?, entry.u32(64).into());
    let (mut warps, mut exceptions, mut modules) = (Vec::new(), Vec::new(), Vec::new());
    for context in dump.table(Kind::Contexts, entry.id)? {
        modules.extend(dump.table(Kind::Modules, context.id)?.iter().map(|module| module.id));
    }
    for multiprocessor in dump.table(Kind::Multiprocessors, entry.id)? {
        if let number @ 1.. = multiprocessor.u32(8) {
            let address = (multiprocessor.u32(12) != 0).then(|| multiprocessor.u64(16));
            exceptions.push(Exception { number, address });
        }
        for block in dump.table(Kind::Blocks, multiprocessor.id)? {
            for warp in dump.table(Kind::Warps, block.id)? {
                warps.push(Warp {
                    number: warps.len(),
                    id: warp.id,
                    grid: block.u64(0),
                    block: block.xyz(8),
                    fault_address: (warp.u32(24) != 0).then(|| warp.u64(0)),
                    has_trapped: warp.u32(20) != 0,
                    branches: branches(dump, &warp, instruction_size)?,
                });
            }
        }
    }
    Ok(Device { facts, instruction_size, grids, warps, exceptions, modules })
}

fn branches(
    dump: &mut Sections<impl Read + Seek>,
    warp: &Entry,
    instruction_size: u64,
) -> Result<Vec<Branch>> {
    let threads = dump.table(Kind::Threads, warp.id)?;
    ensure!(threads.len() <= 32, "it is damaged: a warp has {} threads", threads.len());
    let mut branches: Vec<Branch> = Vec::new();
    for thread in threads {
        let (address, index, exception) = (thread.u64(0), thread.xyz(20), thread.u32(32));
        let is_active = warp.u32(16).checked_shr(thread.u32(16)).is_some_and(|mask| mask & 1 == 1);
        let same = |branch: &&mut Branch| {
            (branch.next, branch.exception, branch.is_active) == (address, exception, is_active)
        };
        if let Some(branch) = branches.iter_mut().find(same) {
            branch.last_thread = index;
            continue;
        }
        let mut frames = dump.table(Kind::CallStack, thread.id)?;
        frames.sort_by_key(|frame| frame.u32(16));
        frames.dedup_by_key(|frame| frame.u64(8));
        let before = |address: u64| address.saturating_sub(instruction_size);
        branches.push(Branch {
            next: address,
            previous: before(address),
            calls: frames.iter().take(MOST_CALLERS).map(|frame| before(frame.u64(8))).collect(),
            exception,
            is_active,
            first_thread: index,
            last_thread: index,
        });
    }
    Ok(branches)
}
