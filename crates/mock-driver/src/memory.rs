//! Memory that holds what kernels store, and faults where nothing is mapped. Each piece is a sparse file,
//! so that it can be shared with another process.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use cukit_cuda::status::code;

pub(crate) const PAGE: u64 = 2 << 20;
pub(crate) const TOTAL: u64 = 4 << 30;
/// The driver's own allocations lie side by side from here on, and are all mapped.
const HEAP: u64 = 1 << 40;
const RESERVATIONS: u64 = 1 << 44;

#[derive(Clone, Copy)]
pub(crate) struct Allocation {
    pub size: u64,
    pub device: usize,
    pub is_pooled: bool,
}

pub(crate) struct Mapping {
    pub size: u64,
    pub file: Arc<File>,
    /// The devices that may use it.
    pub access: BTreeSet<usize>,
}

#[derive(Default)]
pub(crate) struct Memory {
    pub allocations: BTreeMap<u64, Allocation>,
    pub mappings: BTreeMap<u64, Mapping>,
    /// By their handles, with the bytes that each takes from the device.
    pub pieces: BTreeMap<u64, (Arc<File>, u64)>,
    pub release_threshold: u64,
    heap: Option<File>,
    heap_used: u64,
    reserved: u64,
    handles: u64,
}

impl Memory {
    pub fn free_bytes(&self) -> u64 {
        let allocated = self.allocations.values().map(|it| it.size.next_multiple_of(512));
        TOTAL - allocated.chain(self.pieces.values().map(|it| it.1)).sum::<u64>()
    }

    pub fn allocate(&mut self, allocation: Allocation) -> Result<u64, i32> {
        let size = allocation.size.next_multiple_of(512);
        (size <= self.free_bytes()).then_some(()).ok_or(code::MEMORY_ALLOCATION)?;
        self.heap_used += size;
        self.heap.get_or_insert_with(|| tempfile::tempfile().unwrap());
        self.allocations.insert(HEAP + self.heap_used - size, allocation);
        Ok(HEAP + self.heap_used - size)
    }

    pub fn reserve(&mut self, size: u64) -> u64 {
        self.reserved += size;
        RESERVATIONS + self.reserved - size
    }

    pub fn add_piece(&mut self, file: File, size: u64) -> Result<u64, i32> {
        (size <= self.free_bytes()).then_some(()).ok_or(code::MEMORY_ALLOCATION)?;
        self.handles += 1;
        self.pieces.insert(self.handles, (Arc::new(file), size));
        Ok(self.handles)
    }

    /// The start and the size of the allocation or the mapping that holds an address.
    pub fn range_at(&self, address: u64) -> Result<(u64, u64), i32> {
        let allocation =
            self.allocations.range(..=address).next_back().map(|(&at, it)| (at, it.size));
        let mapping = self.mappings.range(..=address).next_back().map(|(&at, it)| (at, it.size));
        mapping.or(allocation).filter(|(at, size)| address < at + size).ok_or(code::INVALID_VALUE)
    }

    /// Gives nothing if that would fault.
    pub fn read(&self, device: usize, address: u64, bytes: &mut [u8]) -> Option<()> {
        let (file, offset) = self.file_at(device, address)?;
        bytes.fill(0);
        file.read_at(bytes, offset).map(drop).ok()
    }

    pub fn write(&self, device: usize, address: u64, bytes: &[u8]) -> Option<()> {
        let (file, offset) = self.file_at(device, address)?;
        file.write_all_at(bytes, offset).ok()
    }

    /// What patterns.ptx of the shim does for one allocation. Gives the entry for its log, or 0.
    pub fn check_patterns(
        &self,
        device: usize,
        [start, end, id, margins]: [u64; 4],
    ) -> Option<u64> {
        let mut entry = 0;
        for (first, size) in [(start - (margins & 0xffff), margins & 0xffff), (end, margins >> 32)]
        {
            let mut bytes = vec![0; size.try_into().ok()?];
            if size > 0 {
                self.read(device, first, &mut bytes)?;
                self.write(device, first, &vec![0xa5; bytes.len()])?;
            }
            if first < start {
                bytes.reverse();
            }
            let reach = bytes.iter().rposition(|&byte| byte != 0xa5).map_or(0, |last| last + 1);
            entry = entry << 10 | reach as u64;
        }
        Some(if id == 0 || entry == 0 { 0 } else { id << 20 | entry })
    }

    fn file_at(&self, device: usize, address: u64) -> Option<(&File, u64)> {
        if (HEAP..HEAP + self.heap_used + PAGE).contains(&address) {
            return Some((self.heap.as_ref()?, address - HEAP));
        }
        let (start, mapping) = self.mappings.range(..=address).next_back()?;
        let is_usable = address < start + mapping.size && mapping.access.contains(&device);
        is_usable.then(|| (&*mapping.file, address - start))
    }
}
