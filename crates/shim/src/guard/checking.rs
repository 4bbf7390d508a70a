//! What the guard does at launches, copies and waits, and at the end of a context.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use cukit_protocol::guard::{Address, Finding};

use super::Guard;
use super::accounts::Owner;
use super::patterns::{Checker, Damage, Job};
use super::table::Block;
use crate::driver::{ContextHandle, memory};
use crate::lock;

/// How long a wait lasts longer for its checks. Those that are later are read at the next.
const BRIEFLY: Duration = Duration::from_millis(2);
/// How long it may take where the result is needed. A kernel may wait for the host, or be endless.
const SECOND: Duration = Duration::from_secs(1);

impl Guard {
    /// Gives the pointers to blocks among a kernel's arguments, for [`Self::after_launch`].
    pub fn before_launch<'a>(
        &self,
        context: ContextHandle,
        arguments: impl Iterator<Item = &'a [u8]>,
    ) -> Vec<Address> {
        self.checker(context);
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
            lock(&self.notes).unchecked_launch = Some(site);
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

    /// Call it before a stream is waited for, captured or destroyed.
    pub fn flush(&self) {
        self.heap().flush();
    }

    /// Checks the blocks that kernels have had, so that a process which ends by `_exit` loses nothing.
    pub fn after_wait(&self) {
        let culprit = lock(&self.notes).unchecked_launch.take();
        if culprit.is_some() {
            self.check_all(|_| true);
        } else {
            let touched = std::mem::take(&mut self.heap().table.touched);
            self.check(&touched, |_| true, BRIEFLY);
        }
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
    pub fn after_end(&self, has_ended: impl Fn(ContextHandle, i32) -> bool) {
        let mut heap = self.heap();
        let ended = heap.checkers.extract_if(.., |it| has_ended(it.context, it.device));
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

    /// Lets the checks of freed blocks end, each within a `limit`.
    pub(super) fn finish_checks(&self, limit: Duration) {
        self.flush();
        let checks = self.heap().checks.clone();
        checks.iter().all(|check| check.wait(limit));
    }

    pub(super) fn report_damage(&self, culprit: Option<u64>) {
        let heap = self.heap();
        for Damage { id, before, after } in heap.checkers.iter().flat_map(|it| it.damage()) {
            let (allocation, users) = heap.table.find(|allocation| allocation.id == id).unzip();
            let kind = (allocation.as_ref().map(|it| it.made.site), before > 0, after > 0, culprit);
            let users = users.unwrap_or_default();
            self.report(kind, Finding::Overwritten { allocation, before, after, users, culprit });
        }
    }

    /// Unmaps the freed block that the program is about to use, as soon as its stream has got to the free.
    fn expose(&self, address: Address) {
        let mut heap = self.heap();
        heap.flush();
        let Some(block) = heap.table.at(address).filter(|block| !block.is_living()) else { return };
        let (id, fence) = (block.allocation.id, block.fence.clone());
        drop(heap);
        fence.inspect(|fence| _ = fence.wait(SECOND));
        self.heap().unmap_spares(|block| block.allocation.id == id);
    }

    fn check_all(&self, is_meant: impl Fn(&Checker) -> bool) {
        let keys: Vec<Address> = self.heap().table.blocks.keys().copied().collect();
        self.check(&keys, is_meant, SECOND);
    }

    /// Checks the patterns of those of the blocks that are living.
    fn check(&self, keys: &[Address], is_meant: impl Fn(&Checker) -> bool, limit: Duration) {
        let (mut checks, mut heap) = (Vec::new(), self.heap());
        let checkers: Vec<_> = heap.checkers.iter().filter(|it| is_meant(it)).cloned().collect();
        let mut jobs: Vec<Vec<Job>> = vec![Vec::new(); checkers.len()];
        for key in keys {
            let Some(block) = heap.table.blocks.get_mut(key) else { continue };
            let own = checkers.iter().position(|checker| Arc::ptr_eq(checker, &block.checker));
            block.is_touched = false;
            if let Some(own) = own.filter(|_| block.is_living() && block.is_settled()) {
                jobs[own].extend(block.check_by(&checkers[own]));
            }
        }
        for (checker, jobs) in checkers.iter().zip(jobs).filter(|(_, jobs)| !jobs.is_empty()) {
            checks.extend(heap.run_aside(checker, &jobs));
        }
        drop(heap);
        checks.iter().all(|check| check.wait(limit));
    }
}
