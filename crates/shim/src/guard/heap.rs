//! The life of guarded pages.
//!
//! A freed block is first spare: still mapped, and ready for a later allocation in the same stream. Once it
//! is unmapped, its addresses stay reserved for a long time, so that a stale pointer faults.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_int;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, Moment};

use super::accounts::{Accounts, Owner};
use super::pages::Pages;
use super::patterns::{Checker, Fence, Job};
use super::table::{Block, Table};
use crate::driver::memory::{self, Device, Memory};
use crate::driver::{ContextHandle, Result};

/// A block of one page is not used again until so many more are freed, since that hides a stale pointer.
const QUARANTINE: u64 = 64;
/// What an owner may keep mapped in any case.
const SLACK: u64 = 256 << 20;
/// How many freed blocks keep their addresses, and how many addresses that may be.
const MOST_UNMAPPED: (usize, u64) = (4096, 1 << 42);

#[derive(Default)]
pub struct Heap {
    pub table: Table,
    pub accounts: Accounts,
    pub checkers: Vec<Arc<Checker>>,
    /// The ends of the checks that may still be running.
    pub checks: VecDeque<Arc<Fence>>,
    /// The same for work in the checkers' own streams, which no free may overtake.
    own_work: Vec<Arc<Fence>>,
    /// Each with the count of its mappings that are [`wasteful`].
    devices: BTreeMap<c_int, (Device, u64)>,
    /// The oldest comes first, as in the next.
    spares: VecDeque<Spare>,
    unmapped: VecDeque<Address>,
    unmapped_bytes: u64,
    frees: u64,
}

struct Spare {
    key: Address,
    owner: Owner,
    /// Of its pages, and of the allocation that they last held.
    mapped: u64,
    size: u64,
    /// The stream that freed it. Unlike a handle, this is never given to another.
    stream_id: Option<u64>,
    /// The count of frees from which on it may be used again.
    free_from: u64,
}

/// What an allocation asks of a spare block.
pub enum Fit {
    /// Its last allocation had this size and this alignment, so its patterns are in place.
    Same(u64, u64),
    /// Its pages have so many bytes.
    Mapped(Range<u64>),
    /// The same, and it may be in quarantine.
    Scarce(Range<u64>),
}

/// Whether pages take much more than the driver would. That packs small and pooled allocations.
pub fn wasteful(owner: Owner, mapped: u64, page: u64) -> bool {
    mapped < page * if matches!(owner, Owner::Pool(_)) { 32 } else { 2 }
}

impl Heap {
    pub fn known_checker(&self, context: ContextHandle) -> Option<Arc<Checker>> {
        self.checkers.iter().find(|checker| checker.context == context).cloned()
    }

    pub fn checker(&mut self, context: ContextHandle) -> Result<Arc<Checker>> {
        if let Some(known) = self.known_checker(context) {
            return Ok(known);
        }
        let checker = Arc::new(Checker::new(context)?);
        self.checkers.push(checker.clone());
        Ok(checker)
    }

    pub fn device(&mut self, ordinal: c_int) -> Result<&mut (Device, u64)> {
        Ok(match self.devices.entry(ordinal) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((Device::new(ordinal)?, 0)),
        })
    }

    /// Whether there may be one more [`wasteful`] mapping. The program may need that memory later.
    pub fn can_afford_waste(&mut self, checker: &Checker, percent: u64) -> Result<bool> {
        let &mut (device, count) = self.device(checker.device)?;
        let budget = device.total / 100 * percent;
        Ok(count * device.page < budget
            && checker.context.enter(memory::free_bytes)? > device.total / 16)
    }

    /// Makes room for one, if a spare block has that.
    pub fn unmap_a_wasteful_spare(&mut self, device: c_int, page: u64) {
        let mut is_needed = true;
        self.unmap_spares(|block| {
            let is_wasteful =
                block.pages.as_ref().is_some_and(|it| wasteful(block.owner, it.size(), page));
            let is_it =
                is_needed && is_wasteful && block.checker.device == device && block.is_settled();
            is_needed &= !is_it;
            is_it
        });
    }

    /// Whether an owner has so few spare pages that new ones are better than spare ones of another size.
    pub fn is_lean(&mut self, owner: Owner, more: u64) -> bool {
        let account = self.accounts.of(owner);
        account.mapped.now + more <= account.occupied.highest / 8 * 9 + SLACK
    }

    /// Takes the oldest of the spare blocks that suit an allocation in a stream best.
    pub fn take_spare(&mut self, owner: Owner, stream_id: Option<u64>, fit: &Fit) -> Option<Block> {
        let is_ready = |spare: &Spare| {
            let is_ordered = || {
                (stream_id.is_some() && spare.stream_id == stream_id)
                    || self.table.blocks[&spare.key].is_settled()
            };
            let now = self.frees + if matches!(fit, Fit::Scarce(_)) { QUARANTINE } else { 0 };
            spare.owner == owner && spare.free_from <= now && is_ordered()
        };
        let mut spares = self.spares.iter().zip(0..);
        let (_, index) = match fit {
            &Fit::Same(size, alignment) => spares.find(|(it, _)| {
                it.size == size && self.table.blocks[&it.key].alignment == alignment && is_ready(it)
            }),
            Fit::Mapped(sizes) | Fit::Scarce(sizes) => {
                let is_checked = |spare: &Spare| self.table.blocks[&spare.key].pending.is_none();
                let fitting = spares
                    .filter(|(it, _)| sizes.contains(&it.mapped) && is_ready(it) && is_checked(it));
                fitting.min_by_key(|(spare, _)| spare.mapped)
            }
        }?;
        self.table.remove(self.spares.remove(index)?.key)
    }

    /// Undoes [`Self::take_spare`], though the block will now only be unmapped.
    pub fn put_back(&mut self, block: Block) {
        let (key, owner, free_from) = (block.key(), block.owner, u64::MAX);
        self.spares.push_front(Spare {
            key,
            owner,
            mapped: 0,
            size: 0,
            stream_id: None,
            free_from,
        });
        self.table.insert(block);
    }

    pub fn has_spares(&self) -> bool {
        !self.spares.is_empty()
    }

    pub fn new_pages(&mut self, owner: Owner, device: c_int, size: u64) -> Result<Pages> {
        let account = self.accounts.of(owner);
        let most = account.occupied.highest.max(account.occupied.now + size) / 2 * 3 + SLACK;
        self.trim(owner, most.saturating_sub(size));
        let memory = self.device(device)?.0.create(size)?;
        self.map(owner, device, memory, size)
    }

    pub fn map(&mut self, owner: Owner, device: c_int, memory: Memory, size: u64) -> Result<Pages> {
        let pages = Pages::new(memory, size, &self.accounts.of(owner).access(device))?;
        let (device, count) = self.device(device)?;
        *count += u64::from(wasteful(owner, size, device.page));
        self.accounts.of(owner).mapped.add(size);
        Ok(pages)
    }

    pub fn unmap(&mut self, owner: Owner, device: c_int, pages: &mut Pages) {
        let Some(mapping) = pages.mapping.take() else { return };
        self.accounts.of(owner).mapped.now -= mapping.size();
        if let Ok((device, count)) = self.device(device) {
            *count -= u64::from(wasteful(owner, mapping.size(), device.page));
        }
    }

    pub fn add(&mut self, block: Block) {
        if let Some(pages) = &block.pages {
            self.accounts.of(block.owner).occupy(block.allocation.size(), pages.size());
        }
        self.table.touched.extend(block.is_touched.then(|| block.key()));
        self.table.insert(block);
    }

    /// Makes a living block spare, if it has pages.
    pub fn free(
        &mut self,
        key: Address,
        moment: Moment,
        stream_id: Option<u64>,
        is_reusable: bool,
    ) -> Option<&mut Block> {
        let block = self.table.blocks.get_mut(&key).filter(|block| block.is_living())?;
        block.allocation.freed = Some(moment);
        if let Some(mapped) = block.pages.as_ref().map(Pages::size) {
            let (owner, size) = (block.owner, block.allocation.size());
            self.accounts.of(owner).vacate(size, mapped);
            self.frees += 1;
            let is_single =
                self.devices.get(&block.checker.device).is_some_and(|it| it.0.page == mapped);
            let delay = if is_single { QUARANTINE } else { 0 };
            let free_from = if is_reusable { self.frees + delay } else { u64::MAX };
            self.spares.push_back(Spare { key, owner, mapped, size, stream_id, free_from });
        }
        Some(block)
    }

    /// For the blocks of a batch, whose checks end at `fence`. There is none if the context is lost.
    pub fn set_fence(&mut self, keys: &[Address], fence: Option<&Arc<Fence>>) {
        for &key in keys {
            let Some(block) = self.table.blocks.get_mut(&key) else { continue };
            block.pending = None;
            if block.is_living() {
                block.earlier_use = fence.cloned();
            } else {
                let replaced = mem::replace(&mut block.fence, fence.cloned());
                block.earlier_use = block.earlier_use.take().or(replaced);
            }
            if block.pages.is_none() {
                self.table.remove(key);
            }
        }
        while self.checks.len() > 16 && self.checks[0].is_done() {
            self.checks.pop_front();
        }
        self.checks.extend(fence.cloned());
    }

    pub fn unfinished_own_work(&mut self) -> &[Arc<Fence>] {
        self.own_work.retain(|fence| !fence.is_done());
        &self.own_work
    }

    /// Runs jobs on living blocks, in the checker's own stream.
    pub fn run_aside(&mut self, checker: &Arc<Checker>, jobs: &[Job]) -> Result<Arc<Fence>> {
        self.unfinished_own_work();
        checker.run(checker.stream, jobs).inspect(|fence| self.own_work.push(fence.clone()))
    }

    /// Unmaps an owner's spare blocks, the oldest first, until it has at most so many bytes.
    pub fn trim(&mut self, owner: Owner, most: u64) {
        let mut excess = self.accounts.of(owner).mapped.now.saturating_sub(most);
        if excess == 0 {
            return;
        }
        self.unmap_spares(|block| {
            let is_due = excess > 0 && block.owner == owner && block.is_settled();
            let size = block.pages.as_ref().filter(|_| is_due).map_or(0, Pages::size);
            excess = excess.saturating_sub(size);
            is_due
        });
    }

    /// Unmaps those spare blocks that are meant, unless a kernel may still be using them.
    pub fn unmap_spares(&mut self, mut is_meant: impl FnMut(&Block) -> bool) {
        let mut due = Vec::new();
        self.spares.retain(|spare| {
            let block = &self.table.blocks[&spare.key];
            let is_due = is_meant(block) && block.is_settled();
            due.extend(is_due.then_some(spare.key));
            !is_due
        });
        for key in due {
            let Some(mut block) = self.table.blocks.remove(&key) else { continue };
            if let Some(pages) = &mut block.pages {
                self.unmap(block.owner, block.checker.device, pages);
            }
            (block.fence, block.earlier_use) = (None, None);
            self.unmapped_bytes += block.allocation.reserved.end - key;
            self.unmapped.push_back(key);
            self.table.insert(block);
        }
        while self.unmapped.len() > MOST_UNMAPPED.0 || self.unmapped_bytes > MOST_UNMAPPED.1 {
            let Some(block) = self.unmapped.pop_front().and_then(|it| self.table.remove(it)) else {
                break;
            };
            self.unmapped_bytes -= block.allocation.reserved.end - block.key();
        }
    }

    /// Forgets a living block whose context has ended, and its memory with that.
    pub fn discard(&mut self, key: Address) {
        let Some(mut block) = self.table.blocks.remove(&key) else { return };
        let Some(pages) = &mut block.pages else { return };
        self.accounts.of(block.owner).vacate(block.allocation.size(), pages.size());
        self.unmap(block.owner, block.checker.device, pages);
    }
}

/// Whether a failure to make pages may pass once spare ones are unmapped.
pub fn is_shortage<T>(outcome: &Result<T>) -> bool {
    matches!(outcome, Err(code::MEMORY_ALLOCATION))
}
