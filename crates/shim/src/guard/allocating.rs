//! The calls that make memory.

use std::sync::Arc;
use std::time::Duration;

use cukit_protocol::guard::{Address, Allocation, FULL_ALIGNMENT, Moment, Protection};

use super::Guard;
use super::accounts::Owner;
use super::batch::Turn;
use super::heap::{Fit, Heap, is_shortage, wasteful};
use super::pages::Pages;
use super::patterns::{Checker, Job, MARGIN};
use super::table::Block;
use crate::driver::memory::{Device, Pool};
use crate::driver::{self, ContextHandle, Result, Stream};
use crate::fault::PATIENCE;
use crate::{lock, site};

/// How long an allocation waits for its patterns. Other kernels may fill the GPU for ever.
const MOMENT: Duration = Duration::from_millis(10);
/// No device has so much, and sums of such sizes cannot overflow.
const LARGEST: u64 = 1 << 46;

#[derive(Clone, Copy, Default)]
pub struct Request {
    pub size: u64,
    /// Whether it has rows, each of which must be able to start a texture.
    pub is_pitched: bool,
    /// For a stream-ordered allocation.
    pub stream: Option<Stream>,
    /// If it is not the device's current one.
    pub pool: Option<Pool>,
}

/// Pages that are about to hold an allocation.
struct Home {
    pages: Pages,
    /// What is left of the block that last had them.
    earlier: Option<Block>,
}

impl Home {
    fn of(spare: Option<Block>) -> Option<Self> {
        let mut earlier = spare?;
        Some(Self { pages: earlier.pages.take()?, earlier: Some(earlier) })
    }
}

impl Guard {
    /// `real` has the driver make the same kind of allocation, of any size.
    pub fn allocate(
        &self,
        request: Request,
        real: impl Fn(u64) -> Result<Address>,
    ) -> Result<Address> {
        let size = request.size;
        let unguarded =
            || real(size).inspect(|_| _ = (size > 0).then(|| self.count(Protection::Nothing)));
        let Some((checker, owner)) = self.source(request) else { return unguarded() };
        let made = self.now();
        let alignment = self.alignment(request, made);
        let mut outcome = self.place(request, (&checker, owner), (made, alignment), &real);
        if is_shortage(&outcome) {
            self.unmap_all_spares();
            outcome = self.place(request, (&checker, owner), (made, alignment), &real);
        }
        if is_shortage(&outcome) {
            // It may fit without its patterns.
            outcome = unguarded();
        }
        if is_shortage(&outcome) && self.settings.percent > 0 {
            self.warn(
                "an allocation has failed for lack of memory, some of which guard pages take. \
                 If it fits without --guard, add --guard-memory 0",
            );
        }
        outcome
    }

    fn place(
        &self,
        Request { size, stream, .. }: Request,
        (checker, owner): (&Arc<Checker>, Owner),
        (made, alignment): (Moment, u64),
        real: impl Fn(u64) -> Result<Address>,
    ) -> Result<Address> {
        let mut turn = stream.map(|stream| (Turn::take(self, checker), stream));
        let home = self.home(checker, owner, &mut turn, size, alignment)?;
        let token = match real(if home.is_some() { 1 } else { size + MARGIN }) {
            Ok(token) => token,
            Err(code) => {
                self.abandon(home, owner, checker);
                return Err(code);
            }
        };
        let id = self.count(if home.is_some() { Protection::Pages } else { Protection::Patterns });
        let (pages, earlier) = home.map_or((None, None), |home| (Some(home.pages), home.earlier));
        let mapped = pages.as_ref().map_or(token..token + size + MARGIN, Pages::mapped);
        let is_at_end = pages.is_some() && !self.settings.guards_the_start;
        let start =
            if is_at_end { (mapped.end - size) / alignment * alignment } else { mapped.start };
        let (bytes, reserved) =
            (start..start + size, pages.as_ref().map_or(mapped.clone(), Pages::reserved));
        let allocation = Allocation { id, bytes, mapped, reserved, made, ..Allocation::default() };
        let mut block = Block::new(allocation, owner, checker.clone(), token, pages);
        block.alignment = alignment;
        if let Some(earlier) = earlier {
            let is_unchecked = earlier.pending.is_some();
            block.has_patterns =
                earlier.has_patterns && earlier.allocation.bytes == block.allocation.bytes;
            (block.allocation.inherits_patterns, block.is_touched) = (is_unchecked, is_unchecked);
            (block.fence, block.earlier_use) = (earlier.fence, earlier.earlier_use);
            block.pending = earlier.pending;
        }
        let job = Job::write(&block.allocation);
        if !block.has_patterns && !job.is_empty() {
            let written = match stream {
                Some(stream) => checker.run(stream, &[job]),
                None => self.heap().run_aside(checker, &[job]),
            };
            block.has_patterns =
                written.as_ref().inspect_err(|&&code| self.note_failed_check(code)).is_ok();
            block.fence = written.ok().or(block.fence);
        }
        let fence = block.fence.clone().filter(|_| stream.is_none());
        self.heap().add(block);
        fence.inspect(|fence| _ = fence.wait(MOMENT));
        Ok(start)
    }

    /// The checker and the owner of an allocation that can be guarded.
    fn source(&self, Request { size, stream, pool, .. }: Request) -> Option<(Arc<Checker>, Owner)> {
        let context = match stream {
            _ if size == 0 || size > LARGEST => return None,
            // A graph's memory is the driver's to place.
            Some(stream) if stream.is_capturing() != Ok(false) => return None,
            Some(stream) => stream.context().ok()?,
            None => ContextHandle::CURRENT.or_current().ok()?,
        };
        let checker = self.checker(context)?;
        if stream.is_none() {
            return Some((checker, Owner::Context(context)));
        }
        let pool = pool.or_else(|| Pool::current(checker.device).ok())?;
        let is_plain = self.heap().accounts.is_plain(pool, checker.device);
        is_plain.then_some((checker, Owner::Pool(pool)))
    }

    pub(super) fn checker(&self, context: ContextHandle) -> Option<Arc<Checker>> {
        let checker = self.heap().checker(context);
        // A context that is missing or lost is the program's own error.
        if let Err(code) = checker
            && !driver::is_final(code)
            && context != ContextHandle::CURRENT
            && context.device().is_ok()
        {
            let status = driver::status(code);
            self.give_up(&format!(
                "--guard checks nothing, because it cannot load its kernel: {status}"
            ));
        }
        checker.ok()
    }

    /// NVIDIA's libraries and XLA rely on all the alignment that the driver gives.
    fn alignment(&self, request: Request, made: Moment) -> u64 {
        const MOST_SITES: usize = 1 << 16;
        // Python's line may stand for several libraries, but only a slow call has time to look each time.
        let sites = || lock(&self.notes);
        let known = request.stream.and_then(|_| sites().library_sites.get(&made.site).copied());
        let is_librarys = known.unwrap_or_else(site::is_in_a_library);
        if known.is_none() && request.stream.is_some() && sites().library_sites.len() < MOST_SITES {
            sites().library_sites.insert(made.site, is_librarys);
        }
        let least = if request.is_pitched || is_librarys { FULL_ALIGNMENT } else { 1 };
        self.settings.alignment.max(least)
    }

    /// There is none if the allocation must do with patterns. It fails only if spare pages are in the way.
    fn home(
        &self,
        checker: &Checker,
        owner: Owner,
        turn: &mut Option<(Turn<'_>, Stream)>,
        size: u64,
        alignment: u64,
    ) -> Result<Option<Home>> {
        let stream_id = turn.as_ref().and_then(|(_, stream)| stream.id().ok());
        if let Some((turn, _)) = turn {
            let same = self.heap().take_spare(owner, stream_id, &Fit::Same(size, alignment));
            if let Some(home) = Home::of(same) {
                return Ok(Some(home));
            }
            turn.flush();
        }
        let mut heap = self.heap();
        let found = self.other_home(
            &mut heap,
            (checker, owner),
            stream_id,
            size.next_multiple_of(alignment),
        );
        match found {
            Err(_) if is_shortage(&found) && heap.has_spares() => return found,
            Ok(None) if self.settings.percent > 0 => self.warn(
                "small allocations now get only patterns, to leave memory to the program. \
                 --guard-memory gives more of them guard pages",
            ),
            Err(code) if !is_shortage(&found) && !driver::is_final(code) => {
                let status = driver::status(code);
                self.warn(&format!(
                    "an allocation gets only patterns, since mapping it gave {status}"
                ));
            }
            _ => {}
        }
        Ok(found.ok().flatten())
    }

    /// New pages, or spare ones whose patterns must be written again.
    fn other_home(
        &self,
        heap: &mut Heap,
        (checker, owner): (&Checker, Owner),
        stream_id: Option<u64>,
        size: u64,
    ) -> Result<Option<Home>> {
        let (Device { page, total, .. }, percent) =
            (heap.device(checker.device)?.0, self.settings.percent);
        let needed = size.next_multiple_of(page);
        let spare = |heap: &mut Heap, fit| Home::of(heap.take_spare(owner, stream_id, &fit));
        // What a larger block wastes stays wasted for as long as the allocation lives.
        let is_ample = heap.accounts.of(owner).mapped.now < total / 4;
        let near = needed..needed + if is_ample { needed } else { needed / 16 + 1 };
        if !heap.is_lean(owner, needed)
            && let Some(home) = spare(heap, Fit::Mapped(near.clone()))
        {
            return Ok(Some(home));
        }
        let is_free_of_cost = match owner {
            // The driver itself would give it whole pages.
            Owner::Context(_) => size > page / 2,
            Owner::Pool(_) => percent > 0 && !wasteful(owner, needed, page),
        };
        if !is_free_of_cost && !heap.can_afford_waste(checker, percent)? {
            if let Some(home) = spare(heap, Fit::Scarce(near)) {
                return Ok(Some(home));
            }
            heap.unmap_a_wasteful_spare(checker.device, page);
            if !heap.can_afford_waste(checker, percent)? {
                return Ok(None);
            }
        }
        let mut pages = heap.new_pages(owner, checker.device, needed);
        if is_shortage(&pages) {
            heap.unmap_spares(|_| true);
            pages = heap.new_pages(owner, checker.device, needed);
        }
        match pages {
            Ok(pages) => Ok(Some(Home { pages, earlier: None })),
            // The spare blocks that are left are still in use, earlier in their streams.
            Err(code) => spare(heap, Fit::Scarce(needed..u64::MAX)).map(Some).ok_or(code),
        }
    }

    /// For pages whose allocation the driver has refused.
    fn abandon(&self, home: Option<Home>, owner: Owner, checker: &Checker) {
        match home {
            Some(Home { pages, earlier: Some(earlier) }) => {
                self.heap().put_back(Block { pages: Some(pages), ..earlier });
            }
            Some(Home { mut pages, earlier: None }) => {
                self.heap().unmap(owner, checker.device, &mut pages);
            }
            None => {}
        }
    }

    fn unmap_all_spares(&self) {
        self.finish_checks(PATIENCE);
        self.heap().unmap_spares(|_| true);
    }
}
