//! Writes the record of `cukit_protocol::launches`. Its size is bounded, however long the program runs.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use cukit_protocol::events::Event;
use cukit_protocol::launches::{Entry, KernelFacts, Launch, RING, RING_SIZE, SITES, Site};
use foldhash::fast::FixedState;
use memmap2::MmapMut;

use crate::driver::Function;

/// Past either limit, a new site is left undescribed.
const MOST_SITES: usize = 1 << 16;
const LARGEST_LOG: u64 = 64 << 20;

pub struct Record {
    ring: MmapMut,
    latest: u64,
    launches: u64,
    /// `None` once it is full.
    log: Option<File>,
    sites: HashSet<u64, FixedState>,
    captured: HashSet<Launch, FixedState>,
    /// What each handle stands for, until the program unloads any code.
    kernels: HashMap<Function, Arc<Kernel>, FixedState>,
}

pub struct Kernel {
    pub facts: KernelFacts,
    /// The hash of those.
    pub id: u64,
}

/// A new file of zeros.
#[allow(unsafe_code)]
pub fn mapped_file(path: &Path, size: usize) -> io::Result<MmapMut> {
    let mut file = File::create_new(path)?;
    // On a full disk, a store into a hole of the file would end the program with SIGBUS.
    file.write_all(&vec![0; size])?;
    // SAFETY: the file is new and private, and the command only reads it.
    unsafe { MmapMut::map_mut(&file) }
}

impl Record {
    pub fn create(stem: &Path) -> io::Result<Self> {
        Ok(Self {
            ring: mapped_file(&stem.with_extension(RING), RING_SIZE)?,
            latest: 0,
            launches: 0,
            log: Some(File::create_new(stem.with_extension(SITES))?),
            sites: HashSet::default(),
            captured: HashSet::default(),
            kernels: HashMap::default(),
        })
    }

    /// Gives the entry's number.
    pub fn add(&mut self, entry: Entry) -> u64 {
        self.latest += 1;
        self.launches += u64::from(matches!(entry, Entry::Launch(..)));
        entry.write(self.latest, &mut self.ring);
        self.latest
    }

    pub fn latest(&self) -> u64 {
        self.latest
    }

    pub fn launches(&self) -> u64 {
        self.launches
    }

    pub fn wants_site(&self, id: u64) -> bool {
        self.log.is_some() && self.sites.len() < MOST_SITES && !self.sites.contains(&id)
    }

    pub fn add_site(&mut self, site: Site) {
        if self.sites.insert(site.id) {
            self.write(&Event::Site(site));
        }
    }

    pub fn add_captured(&mut self, launch: Launch) {
        if self.captured.len() < MOST_SITES && self.captured.insert(launch) {
            self.write(&Event::Captured(launch));
        }
    }

    pub fn kernel(&self, function: Function) -> Option<Arc<Kernel>> {
        self.kernels.get(&function).cloned()
    }

    pub fn add_kernel(&mut self, function: Function, kernel: Arc<Kernel>) {
        self.kernels.insert(function, kernel);
    }

    /// The driver may give their handles to other kernels.
    pub fn forget_kernels(&mut self) {
        self.kernels.clear();
    }

    fn write(&mut self, event: &Event) {
        self.log.take_if(|log| {
            let size = event.write_to(&mut *log).and_then(|()| log.stream_position());
            !size.is_ok_and(|size| size < LARGEST_LOG)
        });
    }
}
