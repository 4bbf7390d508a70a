//! The life of guarded pages.
//!
//! A freed block first waits in a batch, whose patterns one launch checks. It is then spare: still mapped,
//! and ready for a later allocation in the same stream. Once it is unmapped, its addresses stay reserved
//! for a long time, so that a stale pointer faults.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_int;
use std::sync::Arc;

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, Moment};

use super::accounts::{Accounts, Owner};
use super::pages::Pages;
use super::patterns::{BATCH, Checker, Fence, Job};
use super::table::{Block, Table};
use crate::driver::memory::{self, Device, Memory};
use crate::driver::{ContextHandle, Result, Stream, status};

/// The latest so many spare blocks of one page are not used again, since that would hide a stale pointer.
const QUARANTINE: usize = 64;
/// What an owner may keep mapped, beyond one and a half times the most that it has needed.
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
    /// Each with the count of its mappings that have one page.
    devices: BTreeMap<c_int, (Device, u64)>,
    batch: Option<Batch>,
    /// The oldest comes first, as in the next.
    spares: VecDeque<Spare>,
    unmapped: VecDeque<Address>,
    unmapped_bytes: u64,
}

struct Batch {
    checker: Arc<Checker>,
    stream: Stream,
    /// Unlike a handle, this is never given to another stream.
    stream_id: Option<u64>,
    spares: Vec<Spare>,
}

#[derive(Clone, Copy)]
struct Spare {
    key: Address,
    owner: Owner,
    /// Of its pages, and of the allocation that they last held.
    mapped: u64,
    size: u64,
    /// The stream that freed it.
    stream_id: Option<u64>,
    is_reusable: bool,
}

impl Heap {
    pub fn checker(&mut self, context: ContextHandle) -> Result<Arc<Checker>> {
        if let Some(known) = self.checkers.iter().find(|checker| checker.context == context) {
            return Ok(known.clone());
        }
        let checker = Arc::new(Checker::new(context)?);
        self.checkers.push(checker.clone());
        Ok(checker)
    }

    pub fn device(&mut self, ordinal: c_int) -> Result<&mut (Device, u64)> {
        use std::collections::btree_map::Entry;
        Ok(match self.devices.entry(ordinal) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((Device::new(ordinal)?, 0)),
        })
    }

    /// Whether a small allocation may have a page of its own. The program may need that memory later.
    pub fn can_afford_a_page(&mut self, checker: &Checker, percent: u64) -> Result<bool> {
        let &mut (device, singles) = self.device(checker.device)?;
        let budget = device.total / 100 * percent;
        Ok(singles * device.page < budget
            && checker.context.enter(memory::free_bytes)? > device.total / 16)
    }

    /// Takes a spare block that suits an allocation in a stream. With the same `size`, the patterns fit.
    pub fn take_spare(
        &mut self,
        owner: Owner,
        stream: Stream,
        size: u64,
        page: u64,
    ) -> Option<Block> {
        let (needed, stream_id) = (size.next_multiple_of(page), stream.id().ok());
        let fits = |spare: &Spare| {
            spare.is_reusable
                && spare.owner == owner
                && (needed..2 * needed).contains(&spare.mapped)
        };
        let best = |heap: &Self| {
            let mut fitting: Vec<_> = heap.spares.iter().zip(0..).filter(|it| fits(it.0)).collect();
            if needed == page {
                fitting.truncate(fitting.len().saturating_sub(QUARANTINE));
            }
            let is_ready = |spare: &Spare| {
                (stream_id.is_some() && spare.stream_id == stream_id)
                    || heap.table.blocks[&spare.key].is_settled()
            };
            let ready = fitting.into_iter().filter(|(spare, _)| is_ready(spare));
            ready
                .min_by_key(|(spare, _)| (spare.mapped, spare.size != size))
                .map(|(_, index)| index)
        };
        let mut found = best(self);
        let is_in_batch = || self.batch.iter().flat_map(|batch| &batch.spares).any(fits);
        if found.is_none() && needed > page && is_in_batch() {
            self.flush();
            found = best(self);
        }
        self.table.remove(self.spares.remove(found?)?.key)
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
        let (device, singles) = self.device(device)?;
        *singles += u64::from(size == device.page);
        self.accounts.of(owner).mapped.add(size);
        Ok(pages)
    }

    pub fn unmap(&mut self, owner: Owner, device: c_int, pages: &mut Pages) {
        let Some(mapping) = pages.mapping.take() else { return };
        self.accounts.of(owner).mapped.now -= mapping.size();
        if let Ok((device, singles)) = self.device(device) {
            *singles -= u64::from(mapping.size() == device.page);
        }
    }

    pub fn add(&mut self, block: Block) {
        if let Some(pages) = &block.pages {
            let account = self.accounts.of(block.owner);
            account.used.add(block.allocation.size() - 1);
            account.occupied.add(pages.size());
        }
        self.table.insert(block);
    }

    /// Frees a block at this point of a stream of `checker`'s context.
    pub fn free(
        &mut self,
        key: Address,
        moment: Moment,
        at: (&Arc<Checker>, Stream),
        is_reusable: bool,
    ) {
        let (checker, stream) = at;
        let stream_id = checker.context.enter(|| stream.id()).ok();
        let is_same = |it: &Batch| Arc::ptr_eq(&it.checker, checker) && it.stream == stream;
        if !self.batch.as_ref().is_some_and(is_same) {
            self.flush();
        }
        let Some(block) = self.table.blocks.get_mut(&key) else { return };
        block.allocation.freed = Some(moment);
        let (owner, size, mapped) =
            (block.owner, block.allocation.size(), block.pages.as_ref().map_or(0, Pages::size));
        if mapped != 0 {
            let account = self.accounts.of(owner);
            account.used.now -= size - 1;
            account.occupied.now -= mapped;
        }
        let new = || Batch { checker: checker.clone(), stream, stream_id, spares: Vec::new() };
        let batch = self.batch.get_or_insert_with(new);
        batch.spares.push(Spare {
            key,
            owner,
            mapped,
            size,
            stream_id: batch.stream_id,
            is_reusable,
        });
        // The driver is about to use a block with no pages again, and no other thread can name a
        // per-thread stream.
        if batch.spares.len() == BATCH || mapped == 0 || stream == Stream::PER_THREAD {
            self.flush();
        }
    }

    /// Launches the check of the batch. Do so before its stream is captured or destroyed.
    pub fn flush(&mut self) -> Option<Arc<Fence>> {
        let Batch { checker, stream, spares, .. } = self.batch.take()?;
        self.own_work.retain(|fence| !fence.is_done());
        let blocks = || spares.iter().map(|spare| &self.table.blocks[&spare.key]);
        // The program has not ordered a free in the checker's own stream behind anything.
        let earlier =
            blocks().filter_map(|it| it.fence.as_ref().filter(|_| stream == checker.stream));
        let jobs: Vec<Job> = blocks().filter_map(|block| block.check_by(&checker)).collect();
        let mut earlier = earlier.chain(&self.own_work);
        let is_ordered = earlier.try_for_each(|it| it.hold_back(checker.context, stream));
        let fence = is_ordered.and_then(|()| checker.run(stream, &jobs));
        // Where nothing shows when a block's kernels end, it must stay mapped.
        let is_known = fence.is_ok() || fence.as_ref().is_err_and(|&it| status(it).is_sticky());
        let fence = fence.ok();
        for spare in spares {
            if spare.mapped == 0 {
                self.table.remove(spare.key);
            } else if let Some(block) = self.table.blocks.get_mut(&spare.key).filter(|_| is_known) {
                block.fence.clone_from(&fence);
                self.spares.push_back(spare);
            }
        }
        while self.checks.len() > BATCH && self.checks[0].is_done() {
            self.checks.pop_front();
        }
        self.checks.extend(fence.clone());
        fence
    }

    /// Runs jobs on living blocks, in the checker's own stream.
    pub fn run_aside(&mut self, checker: &Arc<Checker>, jobs: &[Job]) -> Result<Arc<Fence>> {
        let fence = checker.run(checker.stream, jobs)?;
        self.own_work.retain(|earlier| !earlier.is_done());
        self.own_work.push(fence.clone());
        Ok(fence)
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
            block.fence = None;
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
        let account = self.accounts.of(block.owner);
        account.used.now -= block.allocation.size() - 1;
        account.occupied.now -= pages.size();
        self.unmap(block.owner, block.checker.device, pages);
    }
}

/// Whether a failure to make pages may pass once spare ones are unmapped.
pub fn is_shortage<T>(outcome: &Result<T>) -> bool {
    matches!(outcome, Err(code::MEMORY_ALLOCATION))
}
