//! What the guard does at launches, copies and waits, and at the end of a context.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use cukit_protocol::guard::{Address, Finding};

use super::Guard;
use super::accounts::Owner;
use super::batch::Turn;
use super::patterns::{BATCH, Checker, Damage, Job};
use super::table::Block;
use crate::driver::{ContextHandle, Stream, memory};
use crate::lock;

/// How long a wait lasts longer for its checks. Those that are later are read at the next.
const BRIEFLY: Duration = Duration::from_millis(2);
/// How long it may take where the result is needed. A kernel may wait for the host, or be endless.
const SECOND: Duration = Duration::from_secs(1);

impl Guard {
    /// Gives the pointers to blocks among a kernel's arguments, for [`Self::after_launch`].
    pub fn before_launch<'a>(
        &self,
        (context, stream): (ContextHandle, Stream),
        arguments: impl Iterator<Item = &'a [u8]>,
    ) -> Vec<Address> {
        // Later, a check in the legacy stream would tie together streams that the program has not.
        self.checker(context).inspect(|checker| Turn::take(self, checker).flush_unless_in(stream));
        if self.is_synchronous {
            lock(&self.notes).unchecked_launches += 1;
        }
        let (mut pointers, mut stale, mut heap) = (Vec::new(), Vec::new(), self.heap());
        for argument in arguments {
            for word in argument.as_chunks().0.iter().copied().map(Address::from_ne_bytes) {
                let Some(block) = heap.table.at(word) else { continue };
                // A struct's unused fields are full of old pointers.
                let is_alone = argument.len() == size_of::<Address>();
                stale.extend((is_alone && !block.is_living() && block.is_mapped()).then_some(word));
                pointers.push(word);
            }
        }
        drop(heap);
        for pointer in stale {
            self.expose(pointer);
        }
        pointers
    }

    pub fn after_launch(&self, entry: u64, site: u64, pointers: &[Address]) {
        self.heap().table.add_launch(entry, site, pointers);
        if self.is_synchronous {
            lock(&self.notes).latest_launch = site;
        }
    }

    /// Whether a copy or a fill stays inside its allocation. The driver knows only of whole pages.
    pub fn admits(&self, bytes: Range<Address>) -> bool {
        let is_inside = |block: &mut Block| {
            let own = &block.allocation.bytes;
            block.is_living() && own.start <= bytes.start && bytes.end <= own.end
        };
        if bytes.is_empty() || self.heap().table.at(bytes.start).is_none_or(is_inside) {
            return true;
        }
        self.expose(bytes.start);
        let is_bad = |block: &&mut Block| block.is_living() || !block.is_mapped();
        let found =
            self.heap().table.at(bytes.start).filter(is_bad).map(|it| it.allocation.clone());
        let Some(allocation) = found else { return true };
        let site = self.now().site;
        self.report(("copy", site), Finding::BadCopy { allocation, bytes, site });
        false
    }

    /// For a copy that has failed. The driver knows the context of its own memory, but not of the guard's.
    pub fn explain_failed_copy(&self, address: Address) {
        let its = self
            .heap()
            .table
            .holding(address)
            .filter(|it| it.pages.is_some())
            .map(|it| it.checker.device);
        let current = ContextHandle::CURRENT.or_current().and_then(ContextHandle::device).ok();
        if its.is_some() && its != current {
            self.give_up(
                "a copy of another GPU's memory has failed, which may be the fault of --guard. \
                 With peer access, or with cudaMemcpyPeer, the driver can reach guarded memory",
            );
        }
    }

    /// Call it before a stream of the context is waited for, made to wait, captured or destroyed.
    pub fn flush(&self, context: ContextHandle) {
        let checker = self.heap().known_checker(context);
        checker.inspect(|checker| _ = Turn::take(self, checker).flush());
    }

    /// Checks the blocks that kernels have had, so that a process which ends by `_exit` loses nothing.
    /// `is_idle` says that every launch has been seen to end.
    pub fn after_wait(&self, is_idle: bool) {
        let launches = lock(&self.notes).unchecked_launches;
        if launches > 0 && is_idle {
            self.check_all(|_| true);
        } else {
            let mut heap = self.heap();
            let keys = if is_idle {
                heap.table.take_touched()
            } else {
                heap.table.latest_arguments(BATCH)
            };
            // If another kernel has the GPU to itself, more checks would only fill the stream.
            let has_room = heap.unfinished_own_work().len() <= 16;
            drop(heap);
            if has_room {
                self.check(&keys, |_| true, BRIEFLY);
            }
        }
        let mut notes = lock(&self.notes);
        // Another thread's kernel may have run meanwhile, or another process's.
        let is_alone = is_idle && notes.unchecked_launches == 1 && self.socket.get().is_none();
        let culprit = is_alone.then_some(notes.latest_launch);
        notes.unchecked_launches -=
            if is_idle { launches.min(notes.unchecked_launches) } else { 0 };
        drop(notes);
        self.report_damage(culprit);
        let mut heap = self.heap();
        for (owner, threshold) in heap.accounts.over_their_thresholds() {
            heap.trim(owner, threshold);
        }
    }

    /// The last check of some contexts.
    pub fn before_end(&self, is_ending: impl Fn(ContextHandle, i32) -> bool) {
        self.finish_checks(SECOND);
        self.check_all(|checker| is_ending(checker.context, checker.device));
        self.report_damage(None);
    }

    /// Unmaps what has ended with some contexts. That of pools lasts, as does that of a green context.
    /// `destroyed` is one that the program has named.
    pub fn after_end(&self, destroyed: Option<ContextHandle>) {
        let mut heap = self.heap();
        let has_ended =
            |it: &mut Arc<Checker>| Some(it.context) == destroyed || memory::is_gone(it.token);
        let ended = heap.checkers.extract_if(.., has_ended);
        for checker in ended.collect::<Vec<_>>() {
            checker.has_ended.store(true, SeqCst);
            heap.accounts.of(Owner::Context(checker.context)).peers.clear();
        }
        let is_orphan = |block: &Block| block.checker.has_ended.load(SeqCst);
        let is_gone = |it: &&Block| it.is_living() && is_orphan(it) && memory::is_gone(it.token);
        let gone: Vec<Address> =
            heap.table.blocks.values().filter(is_gone).map(Block::key).collect();
        for key in gone {
            heap.discard(key);
        }
        heap.unmap_spares(is_orphan);
    }

    pub(super) fn flush_all(&self) {
        let checkers = self.heap().checkers.clone();
        for checker in &checkers {
            Turn::take(self, checker).flush();
        }
    }

    /// Lets the checks of freed blocks end, each within a `limit`.
    pub(super) fn finish_checks(&self, limit: Duration) {
        self.flush_all();
        let checks = self.heap().checks.clone();
        checks.iter().all(|check| check.wait(limit));
    }

    pub(super) fn report_damage(&self, culprit: Option<u64>) {
        let heap = self.heap();
        for Damage { id, before, after } in heap.checkers.iter().flat_map(|it| it.damage()) {
            let (allocations, users, is_whole) = heap.table.lineage(id);
            let kind = (allocations.first().map(|it| it.made.site), before > 0, after > 0, culprit);
            self.report(
                kind,
                Finding::Overwritten { allocations, is_whole, before, after, users, culprit },
            );
        }
    }

    /// Unmaps the freed block that the program is about to use, as soon as its stream has got to the free.
    fn expose(&self, address: Address) {
        let pending = self.heap().table.at(address).and_then(|block| block.pending.clone());
        pending.inspect(|checker| _ = Turn::take(self, checker).flush());
        let mut heap = self.heap();
        let Some(block) = heap.table.at(address).filter(|block| !block.is_living()) else { return };
        let (id, fence) = (block.allocation.id, block.fence.clone());
        drop(heap);
        if !fence.is_none_or(|fence| fence.wait(SECOND)) {
            self.give_up(
                "a pointer was used after its cudaFreeAsync. The stream of that free was busy, \
                 so --guard cannot tell whether that is a bug",
            );
        }
        self.heap().unmap_spares(|block| block.allocation.id == id);
    }

    fn check_all(&self, is_meant: impl Fn(&Checker) -> bool) {
        let keys: Vec<Address> = self.heap().table.blocks.keys().copied().collect();
        self.check(&keys, is_meant, SECOND);
    }

    /// Checks the patterns of those of the blocks that are living, or whose batch has not been launched.
    fn check(&self, keys: &[Address], is_meant: impl Fn(&Checker) -> bool, limit: Duration) {
        let (mut checks, mut heap) = (Vec::new(), self.heap());
        let checkers: Vec<_> = heap.checkers.iter().filter(|it| is_meant(it)).cloned().collect();
        let mut jobs: Vec<Vec<Job>> = vec![Vec::new(); checkers.len()];
        for key in keys {
            let Some(block) = heap.table.blocks.get(key) else { continue };
            // A pool's memory outlives the context that made it.
            let is_orphan = block.checker.has_ended.load(SeqCst);
            let own = checkers.iter().position(|it| {
                Arc::ptr_eq(it, &block.checker) || (is_orphan && it.device == block.checker.device)
            });
            if let Some(own) =
                own.filter(|_| (block.is_living() || block.pending.is_some()) && block.is_ready())
            {
                jobs[own].extend(block.check_by(&checkers[own]));
            }
        }
        for (checker, jobs) in checkers.iter().zip(jobs).filter(|(_, jobs)| !jobs.is_empty()) {
            checks.extend(
                heap.run_aside(checker, &jobs).inspect_err(|&code| self.note_failed_check(code)),
            );
        }
        drop(heap);
        checks.iter().all(|check| check.wait(limit));
    }
}
