//! The frees in one stream whose patterns have not been checked.
//!
//! A launch for each free would double the cost of a training step. So they are checked together, before
//! anything else can come to depend on their stream. Until then a block's pages may go to another
//! allocation of the same size, whose check then stands for both.

use std::sync::{Arc, MutexGuard};

use cukit_protocol::guard::{Address, Moment};

use super::Guard;
use super::accounts::Owner;
use super::patterns::{Checker, Fence, Job};
use super::table::Block;
use crate::driver::{Stream, status};
use crate::lock;

/// The table must still know each of them when its check ends.
const MOST_FREES: usize = 2048;

pub struct Batch {
    stream: Stream,
    keys: Vec<Address>,
    frees: usize,
}

/// The right to put the guard's work into the program's streams of one context. That blocks if a stream is
/// full, so it is done without the heap's lock, which other contexts need.
pub struct Turn<'a> {
    guard: &'a Guard,
    checker: &'a Arc<Checker>,
    batch: MutexGuard<'a, Option<Batch>>,
}

impl<'a> Turn<'a> {
    pub fn take(guard: &'a Guard, checker: &'a Arc<Checker>) -> Self {
        Self { guard, checker, batch: lock(&checker.batch) }
    }

    /// Frees a block at this point of a stream. Gives the end of its check, if that is launched at once.
    pub fn free(
        &mut self,
        key: Address,
        moment: Moment,
        stream: Stream,
        is_reusable: bool,
    ) -> Option<Arc<Fence>> {
        self.flush_unless_in(stream);
        let stream_id = self.checker.context.enter(|| stream.id()).ok();
        let mut heap = self.guard.heap();
        let block = heap.free(key, moment, stream_id, is_reusable)?;
        let (is_new, has_pages) =
            (block.pending.replace(self.checker.clone()).is_none(), block.pages.is_some());
        drop(heap);
        let batch = self.batch.get_or_insert(Batch { stream, keys: Vec::new(), frees: 0 });
        batch.keys.extend(is_new.then_some(key));
        batch.frees += 1;
        // No other thread can name a per-thread stream.
        let can_wait = is_reusable && has_pages && stream != Stream::PER_THREAD;
        (!can_wait || batch.frees == MOST_FREES).then(|| self.flush())?
    }

    pub fn flush_unless_in(&mut self, stream: Stream) {
        if self.batch.as_ref().is_some_and(|batch| batch.stream != stream) {
            self.flush();
        }
    }

    /// Launches the checks, and gives their end.
    pub fn flush(&mut self) -> Option<Arc<Fence>> {
        let (Batch { stream, keys, .. }, checker) = (self.batch.take()?, self.checker);
        let mut heap = self.guard.heap();
        let earlier = heap.unfinished_own_work().to_vec();
        // The checker's own stream is behind none of the program's, where a pool's patterns are written.
        let is_written = |block: &Block| {
            stream != checker.stream || matches!(block.owner, Owner::Context(_)) || block.is_ready()
        };
        let blocks = keys.iter().filter_map(|key| heap.table.blocks.get(key));
        let freed = blocks.filter(|block| !block.is_living() && is_written(block));
        let jobs: Vec<Job> = freed.filter_map(|block| block.check_by(checker)).collect();
        drop(heap);

        let is_ordered = earlier.iter().try_for_each(|it| it.hold_back(checker.context, stream));
        let fence = match is_ordered.and_then(|()| checker.run(stream, &jobs)) {
            Ok(fence) => Some(fence),
            Err(code) if status(code).is_sticky() => None,
            // Nothing shows when their kernels end, so they stay pending, and mapped.
            Err(code) => {
                self.guard.note_failed_check(code);
                return None;
            }
        };
        self.guard.heap().set_fence(&keys, fence.as_ref());
        fence
    }
}
