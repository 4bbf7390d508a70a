//! Picks the allocations that a fault may be about.
//!
//! A dump has no fault address. It has the registers from which the faulting instruction took one, unless
//! those were overwritten, and the shim has the pointers that the launch was given.

use std::collections::{BTreeMap, BTreeSet};

use cukit_protocol::guard::{Address, Allocation, Ledger};
use cukit_report::memory::Overrun;

const PAST_ONE: &str = "The dump has no fault address. The kernel's arguments point to these, \
    and an access past the end of any would fault.";
const BEFORE_ONE: &str = "The dump has no fault address. The kernel's arguments point to these, \
    and an access before the start of any would fault.";
const PAST_IT: &str = "The dump has no fault address. The kernel's arguments point only to this, \
    and an access past its end would fault.";
const BEFORE_IT: &str = "The dump has no fault address. The kernel's arguments point only to this, \
    and an access before its start would fault.";
const FREED: &str =
    "The dump has no fault address, but the kernel was given a pointer to freed memory.";
const SEVERAL: &str = "Each of these fits what the dump has.";
const NONE: &str = "Neither the dump nor the kernel's arguments point to an allocation.";

/// An access that is further from an allocation may have come from its neighbour.
const NEAR: i64 = 1 << 20;
/// How many launches' arguments are looked at.
const MOST_LAUNCHES: usize = 64;

/// What is known of a fault.
pub struct Evidence<'a> {
    /// The entries of the launches that it may be in.
    pub launches: &'a [u64],
    /// The bytes of the kernel's arguments, if the dump has them.
    pub arguments: &'a [u8],
    pub accesses: &'a [Address],
}

#[derive(Debug, PartialEq)]
pub struct Suspect<'a> {
    pub allocation: &'a Allocation,
    pub overrun: Option<Overrun>,
    /// Whether it had been freed by then.
    pub is_freed: bool,
}

/// Gives them with the note that says how sure they are.
pub fn find<'a>(
    ledger: &'a Ledger,
    evidence: &Evidence<'_>,
    guards_the_start: bool,
) -> (&'static str, Vec<Suspect<'a>>) {
    let mut by_address: BTreeMap<Address, Vec<&Allocation>> = BTreeMap::new();
    for allocation in &ledger.allocations {
        by_address.entry(allocation.reserved.start).or_default().push(allocation);
    }
    // Pages hold one allocation after another, and the host may have run far ahead of the fault.
    let at = |address: Address, launch: u64| {
        let (_, all) = by_address.range(..=address).next_back()?;
        let earlier =
            all.iter().filter(|it| it.made.entry < launch && it.reserved.contains(&address));
        let allocation = *earlier.max_by_key(|it| it.id)?;
        let is_freed = allocation.freed.is_some_and(|freed| freed.entry < launch);
        Some(Suspect { allocation, overrun: None, is_freed })
    };
    let launches = if evidence.launches.is_empty() { &[u64::MAX] } else { evidence.launches };
    let (mut given, mut hit) = (Vec::new(), Vec::new());
    for &launch in launches.iter().take(MOST_LAUNCHES) {
        let recorded = ledger.arguments.iter().filter(|it| it.0 == launch).map(|it| it.1);
        let dumped = evidence.arguments.as_chunks().0.iter().copied().map(Address::from_le_bytes);
        given.extend(recorded.chain(dumped).filter_map(|pointer| at(pointer, launch)));
        for &address in evidence.accesses {
            let is_bad = |it: &Suspect<'_>| it.is_freed || !it.allocation.mapped.contains(&address);
            let suspect = at(address, launch).filter(is_bad);
            hit.extend(
                suspect.map(|it| Suspect { overrun: overrun(it.allocation, address), ..it }),
            );
        }
    }
    // A thread that took no part may be further out than one that did, but hardly nearer.
    hit.sort_by_key(|it| it.overrun.map(|Overrun(offset)| offset.unsigned_abs()));
    let is_given = |hit: &Suspect<'_>| given.iter().any(|it| it.allocation.id == hit.allocation.id);
    let is_near = |hit: &Suspect<'_>| {
        hit.overrun.is_none_or(|Overrun(at)| {
            (-NEAR..hit.allocation.size().cast_signed() + NEAR).contains(&at)
        })
    };
    if hit.iter().any(|it| is_given(it) && is_near(it)) {
        hit.retain(is_given);
        let hit = distinct(hit);
        return (if hit.len() == 1 { "" } else { SEVERAL }, hit);
    }
    let (has_hit, has_freed) = (!hit.is_empty(), given.iter().any(|it| it.is_freed));
    given.sort_by_key(|it| !it.is_freed);
    // Without guard pages, it cannot have faulted nearby.
    given.retain(|it| it.allocation.reserved != it.allocation.mapped);
    let all = distinct(hit.into_iter().chain(given).collect());
    let note = match (all.len(), guards_the_start) {
        (0, _) => NONE,
        _ if has_hit => SEVERAL,
        _ if has_freed => FREED,
        (1, false) => PAST_IT,
        (1, true) => BEFORE_IT,
        (_, false) => PAST_ONE,
        (_, true) => BEFORE_ONE,
    };
    (note, all)
}

pub fn overrun(allocation: &Allocation, address: Address) -> Option<Overrun> {
    let offset = address.wrapping_sub(allocation.bytes.start).cast_signed();
    (!allocation.bytes.contains(&address)).then_some(Overrun(offset))
}

fn distinct(mut suspects: Vec<Suspect<'_>>) -> Vec<Suspect<'_>> {
    let mut seen = BTreeSet::new();
    suspects.retain(|suspect| seen.insert(suspect.allocation.id));
    suspects
}

#[cfg(test)]
mod tests {
    use cukit_protocol::guard::Moment;

    use super::*;

    /// An id, an offset, and whether it had been freed.
    type Facts = (u64, Option<i64>, bool);

    /// 100 bytes at the end of the pages from `at` to `at` + 1000.
    fn allocation(id: u64, at: Address, made: u64, freed: Option<u64>) -> Allocation {
        let moment = |entry| Moment { site: 0, entry };
        let (bytes, mapped, reserved) = (at + 900..at + 1000, at..at + 1000, at - 1000..at + 2000);
        Allocation {
            id,
            bytes,
            mapped,
            reserved,
            made: moment(made),
            freed: freed.map(moment),
            inherits_patterns: false,
        }
    }

    /// The launch with the entry 5 had the pointers.
    fn verdict(pointers: &[Address], accesses: &[Address]) -> (&'static str, Vec<Facts>) {
        let allocations = vec![
            allocation(1, 10_000, 0, Some(5)),
            allocation(2, 20_000, 0, None),
            allocation(3, 30_000, 0, Some(4)),
            allocation(4, 10_000, 5, None),
        ];
        let ledger =
            Ledger { allocations, arguments: pointers.iter().map(|&it| (5, it)).collect() };
        let (note, all) =
            find(&ledger, &Evidence { launches: &[5], arguments: &[], accesses }, false);
        let facts = |it: Suspect<'_>| (it.allocation.id, it.overrun.map(|it| it.0), it.is_freed);
        (note, all.into_iter().map(facts).collect())
    }

    #[test]
    fn the_nearest_access_names_the_allocation_that_the_pages_held_at_the_launch() {
        assert_eq!(
            verdict(&[10_900, 20_900], &[10_996, 11_008, 11_004]),
            ("", vec![(1, Some(104), false)])
        );
        assert_eq!(verdict(&[20_900], &[19_900, 19_996]), ("", vec![(2, Some(-904), false)]));
        assert_eq!(verdict(&[20_900, 30_900], &[30_904]), ("", vec![(3, None, true)]));
    }

    #[test]
    fn without_an_access_every_argument_is_listed_and_a_freed_one_first() {
        assert_eq!(
            verdict(&[10_900, 20_900], &[7]),
            (PAST_ONE, vec![(1, None, false), (2, None, false)])
        );
        assert_eq!(
            verdict(&[20_900, 30_900], &[]),
            (FREED, vec![(3, None, true), (2, None, false)])
        );
        assert_eq!(verdict(&[], &[]), (NONE, vec![]));
    }

    #[test]
    fn an_access_that_no_argument_confirms_is_only_one_of_the_suspects() {
        assert_eq!(
            verdict(&[10_900], &[21_000]),
            (SEVERAL, vec![(2, Some(100), false), (1, None, false)])
        );
    }
}
