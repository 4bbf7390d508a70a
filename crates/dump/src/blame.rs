//! Which warps a report is about, and at which instruction each is to be shown.

use std::collections::BTreeSet;

use cukit_report::snapshot::{Fault, Threads};

use crate::code::{Code, Operation};
use crate::faults;
use crate::state::{Branch, Device, Exception, Warp};

/// A warp at an instruction.
pub struct Stop<'a> {
    /// Missing if the warp had ended before the dump was made.
    pub warp: Option<(&'a Warp, &'a Branch)>,
    reason: Reason,
}

#[derive(Clone, Copy)]
enum Reason {
    /// It was running.
    Interrupted,
    /// Its threads stopped themselves, by `assert()` or `__trap()`.
    Stopped,
    /// The GPU noticed a fault at this address, perhaps long after. It does not say of which thread.
    Faulted(Option<u64>),
}

impl Stop<'_> {
    /// Every address that it may take to show the stop.
    pub fn addresses(&self) -> impl Iterator<Item = u64> {
        let of_branch = self.warp.into_iter().flat_map(|(_, branch)| {
            [branch.next, branch.previous].into_iter().chain(branch.calls.iter().copied())
        });
        of_branch.chain(if let Reason::Faulted(address) = self.reason { address } else { None })
    }

    /// The instruction to show, and then the calls that led there.
    pub fn stack(&self, code: &Code) -> Vec<u64> {
        let branch = self.warp.map(|(_, branch)| branch);
        let is_barrier = |address| code.operation(address) == Operation::Barrier;
        let address = match self.reason {
            Reason::Faulted(address) => address,
            Reason::Stopped => branch.map(|branch| branch.previous),
            // A warp that waits at a barrier stands after it, which is often on the next line.
            Reason::Interrupted => {
                branch.map(|at| if is_barrier(at.previous) { at.previous } else { at.next })
            }
        };
        let Some(address) = address else { return Vec::new() };
        // A warp that has run on into another function has other callers by now.
        let function = |address| code.at(address).map(|instruction| instruction.function);
        let branch = branch.filter(|branch| {
            !matches!(self.reason, Reason::Faulted(_)) || function(branch.next) == function(address)
        });
        // A function that never returns may overwrite its return address, which then follows no call.
        let is_call =
            |&at: &u64| matches!(code.operation(at), Operation::Call | Operation::Unknown);
        let calls =
            branch.into_iter().flat_map(|branch| &branch.calls).copied().take_while(is_call);
        [address].into_iter().chain(calls).collect()
    }

    /// The threads that it may be about.
    pub fn threads(&self, device: &Device) -> Option<Threads> {
        let (warp, branch) = self.warp?;
        let mut range = (branch.first_thread, branch.last_thread);
        if let (Reason::Faulted(_), Some(grid)) = (self.reason, device.grids.get(&warp.grid)) {
            range = whole_warp(branch.first_thread, grid.shape.block).unwrap_or(range);
        }
        Some(Threads { block: warp.block, first: range.0, last: range.1 })
    }
}

/// The fault that ended the device's work. Of several kinds at once, it gives one.
pub fn fault(device: &Device) -> Option<Fault> {
    // A failed assertion ends in a trap, and the GPU marks only some of its warps as assertions.
    let of_warps = device.warps.iter().filter_map(|warp| Some(culprit(warp)?.0));
    let of_warps = of_warps.min_by_key(|&fault| fault == faults::TRAP);
    of_warps.or(device.exceptions.first().map(|exception| faults::of_exception(exception.number)))
}

/// The GPU has one exception for shared and for local memory, and the instruction tells which it was.
pub fn narrowed(fault: Fault, stops: &[Stop<'_>], code: &Code) -> Fault {
    let is_local = |stop: &Stop<'_>| {
        stop.stack(code).first().is_some_and(|&at| code.operation(at) == Operation::LocalAccess)
    };
    if fault == faults::OUT_OF_RANGE && stops.iter().all(is_local) {
        faults::STACK_OVERFLOW
    } else {
        fault
    }
}

/// The warps that have this fault.
pub fn faulted(device: &Device, fault: Fault) -> Vec<Stop<'_>> {
    let living = device.warps.iter().filter_map(|warp| {
        let (_, branch) = culprit(warp).filter(|(its_fault, _)| *its_fault == fault)?;
        let has_stopped = [faults::ASSERT, faults::TRAP].contains(&fault);
        let reason =
            if has_stopped { Reason::Stopped } else { Reason::Faulted(warp.fault_address) };
        Some(Stop { warp: Some((warp, branch)), reason })
    });
    let living: Vec<Stop<'_>> = living.collect();
    if !living.is_empty() {
        return living;
    }
    let ended = device.exceptions.iter().filter(|each| faults::of_exception(each.number) == fault);
    ended.map(|each| Stop { warp: None, reason: Reason::Faulted(each.address) }).collect()
}

/// Whether the device recorded a fault of another kind than `fault`, or elsewhere than at `stops`.
pub fn has_other_faults(device: &Device, fault: Fault, stops: &[Stop<'_>]) -> bool {
    let shown: BTreeSet<u64> = stops.iter().flat_map(Stop::addresses).collect();
    let is_other = |each: &Exception| {
        faults::of_exception(each.number) != fault
            || each.address.is_some_and(|at| !shown.contains(&at))
    };
    device.warps.iter().filter_map(culprit).any(|(kind, _)| kind != fault)
        || device.exceptions.iter().any(is_other)
}

/// Every warp, once for each place that its threads are at.
pub fn running(device: &Device) -> Vec<Stop<'_>> {
    let branches =
        device.warps.iter().flat_map(|warp| warp.branches.iter().map(move |each| (warp, each)));
    branches.map(|warp| Stop { warp: Some(warp), reason: Reason::Interrupted }).collect()
}

/// The warp's fault, and the threads that were running then.
fn culprit(warp: &Warp) -> Option<(Fault, &Branch)> {
    let faulted = warp.branches.iter().filter(|branch| branch.exception != 0);
    if let Some(branch) = faulted.min_by_key(|branch| !branch.is_active) {
        return Some((faults::of_exception(branch.exception), branch));
    }
    let branch = warp.branches.iter().find(|branch| warp.has_trapped && branch.is_active)?;
    Some((faults::TRAP, branch))
}

/// The first and the last thread of the warp that `thread` is in. Some may have ended.
fn whole_warp(thread: [u32; 3], block: [u32; 3]) -> Option<([u32; 3], [u32; 3])> {
    let [width, height, depth] = block;
    let size = width.checked_mul(height)?.checked_mul(depth)?;
    (0..3).all(|axis| thread[axis] < block[axis]).then_some(())?;
    let first = (thread[0] + width * (thread[1] + height * thread[2])) / 32 * 32;
    let index = |linear: u32| [linear % width, linear / width % height, linear / width / height];
    Some((index(first), index((first + 31).min(size - 1))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warp_is_32_threads_in_a_row_or_the_rest_of_its_block() {
        assert_eq!(whole_warp([39, 0, 0], [64, 1, 1]), Some(([32, 0, 0], [63, 0, 0])));
        assert_eq!(whole_warp([3, 0, 1], [10, 4, 2]), Some(([2, 3, 0], [3, 2, 1])));
        assert_eq!(whole_warp([9, 3, 1], [10, 4, 2]), Some(([4, 2, 1], [9, 3, 1])));
        assert_eq!(whole_warp([0, 0, 0], [0, 1, 1]), None);
    }
}
