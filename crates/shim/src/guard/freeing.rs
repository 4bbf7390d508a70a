//! The calls that free memory.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, Finding};

use super::Guard;
use super::accounts::Owner;
use super::batch::Turn;
use crate::driver::{self, Code, ContextHandle, Stream, memory};

impl Guard {
    /// `real` has the driver free an address in the same way.
    pub fn free(
        &self,
        address: Address,
        stream: Option<Stream>,
        real: impl Fn(Address) -> Code,
    ) -> Code {
        let mut heap = self.heap();
        let Some(block) =
            heap.table.holding(address).filter(|it| it.allocation.bytes.start == address)
        else {
            drop(heap);
            return self.free_unknown(address, real(address));
        };
        let (key, token, device) = (block.key(), block.token, block.checker.device);
        let (checker, pending, written) =
            (block.checker.clone(), block.pending.clone(), block.fence.clone());
        let is_pooled = matches!(block.owner, Owner::Pool(_));
        let is_unchecked =
            (block.is_touched || pending.is_some()) && block.check_by(&checker).is_some();
        drop(heap);
        let context = match stream {
            // The driver refuses a free inside a capture.
            Some(stream) if stream.is_capturing() != Ok(false) => return real(token),
            Some(stream) => stream.context(),
            None if checker.has_ended.load(SeqCst) => ContextHandle::CURRENT.or_current(),
            None => Ok(checker.context),
        };
        // A block that has inherited its pages may still be in the batch of another context.
        pending
            .filter(|it| Ok(it.context) != context)
            .inspect(|it| _ = Turn::take(self, it).flush());
        let Some(checker) = context.ok().and_then(|context| self.checker(context)) else {
            // There is a fault, an exit or a failure to report, and the free has the driver's answer.
            let code = real(token);
            return driver::outcome(code).map_or(code, |()| {
                self.heap().discard(key);
                code
            });
        };
        let (moment, has_pages) = (self.now(), token != address);
        let code = if has_pages { real(token) } else { code::SUCCESS };
        if code != code::SUCCESS {
            return code;
        }
        if is_unchecked && !self.is_synchronous && checker.device != device {
            self.give_up(
                "--guard cannot check memory that is freed on another GPU before its kernels are \
                 waited for. That is not the program's bug",
            );
        }
        if let Some(stream) = stream {
            // Another device cannot check its patterns, and the next allocation would get the blame.
            let is_reusable = is_pooled && !self.is_synchronous && checker.device == device;
            Turn::take(self, &checker).free(key, moment, stream, is_reusable);
        } else {
            if !has_pages && !is_pooled {
                // This waits for the same kernels as the program's free would.
                let _ = checker.context.enter(|| memory::free(memory::allocate(1)?));
            }
            // The driver is about to give memory with no pages to another allocation.
            written.filter(|_| !has_pages).inspect(|fence| _ = fence.wait(Duration::MAX));
            let check = Turn::take(self, &checker).free(key, moment, checker.stream, false);
            check.inspect(|check| _ = check.wait(Duration::MAX));
            self.heap().unmap_spares(|block| block.key() == key);
        }
        self.report_damage(None);
        if has_pages { code } else { real(token) }
    }

    /// For an address at which no living block starts, to whose free the driver has answered `code`.
    fn free_unknown(&self, address: Address, code: Code) -> Code {
        let found =
            (code == code::INVALID_VALUE).then(|| self.heap().table.latest_freed_at(address));
        if let Some(allocation) = found.flatten() {
            let site = self.now().site;
            self.report(("freed twice", site), Finding::FreedTwice { allocation, site });
        }
        code
    }
}
