//! The allocations by their addresses, and what reports need to know of their past.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use cukit_protocol::guard::{Address, Allocation, Ledger};

use super::accounts::Owner;
use super::pages::Pages;
use super::patterns::{Checker, Fence, Job};

/// How many allocations are remembered after their memory has been used again.
const HISTORY: usize = 1 << 14;
const ARGUMENTS: usize = 1 << 16;
const USERS: usize = 4;

/// An allocation, with its memory.
pub struct Block {
    pub allocation: Allocation,
    pub alignment: u64,
    pub owner: Owner,
    pub checker: Arc<Checker>,
    /// An allocation of the driver's own, which is made and freed with this one. The driver thus checks
    /// each call, waits where it would, and answers queries. Without `pages`, it is the memory itself.
    pub token: Address,
    pub pages: Option<Pages>,
    /// The end of the guard's own work on it. Until then, its patterns may not be there.
    pub fence: Option<Arc<Fence>>,
    /// A point after all that used its pages earlier, if `fence` is none such.
    pub earlier_use: Option<Arc<Fence>>,
    /// The checker whose batch it is in. Until that is launched, nothing shows when its pages are unused.
    pub pending: Option<Arc<Checker>>,
    /// Those of another process's allocation are that one's to check.
    pub has_patterns: bool,
    /// Whether it has been a kernel's argument since its last check.
    pub is_touched: bool,
    /// The sites of its latest launches, the latest first, and then zeros.
    pub users: [u64; USERS],
}

#[derive(Default)]
pub struct Table {
    /// By the first address that each has reserved, which is its key.
    pub blocks: BTreeMap<Address, Block>,
    /// The keys of the blocks that are touched, and perhaps of others.
    pub touched: Vec<Address>,
    history: VecDeque<(Allocation, [u64; USERS])>,
    arguments: VecDeque<(u64, Address)>,
    /// No block has ever been outside this, as most of a kernel's arguments are.
    bounds: Option<Range<Address>>,
}

impl Block {
    pub fn new(
        allocation: Allocation,
        owner: Owner,
        checker: Arc<Checker>,
        token: Address,
        pages: Option<Pages>,
    ) -> Self {
        let (alignment, fence, earlier_use, pending, has_patterns, is_touched, users) =
            Default::default();
        Self {
            allocation,
            alignment,
            owner,
            checker,
            token,
            pages,
            fence,
            earlier_use,
            pending,
            has_patterns,
            is_touched,
            users,
        }
    }

    pub fn key(&self) -> Address {
        self.allocation.reserved.start
    }

    pub fn is_living(&self) -> bool {
        self.allocation.freed.is_none()
    }

    pub fn is_mapped(&self) -> bool {
        self.pages.as_ref().is_none_or(|pages| pages.mapping.is_some())
    }

    pub fn is_settled(&self) -> bool {
        self.pending.is_none() && self.fence.iter().chain(&self.earlier_use).all(|it| it.is_done())
    }

    /// Whether a check in any stream would find its patterns in place.
    pub fn is_ready(&self) -> bool {
        self.fence.as_ref().is_none_or(|fence| fence.is_done())
    }

    /// The check of its patterns, unless `checker` cannot make it or there is nothing to check.
    pub fn check_by(&self, checker: &Checker) -> Option<Job> {
        let is_possible = self.has_patterns && checker.device == self.checker.device;
        Some(Job::check(&self.allocation)).filter(|job| is_possible && !job.is_empty())
    }
}

impl Table {
    pub fn insert(&mut self, block: Block) {
        let Range { start, end } = block.allocation.reserved;
        let bounds = self.bounds.get_or_insert(start..end);
        *bounds = bounds.start.min(start)..bounds.end.max(end);
        self.blocks.insert(start, block);
    }

    pub fn remove(&mut self, key: Address) -> Option<Block> {
        let block = self.blocks.remove(&key)?;
        push_bounded(&mut self.history, (block.allocation.clone(), block.users), HISTORY);
        Some(block)
    }

    /// The block that has reserved an address.
    pub fn at(&mut self, address: Address) -> Option<&mut Block> {
        self.bounds.as_ref().filter(|bounds| bounds.contains(&address))?;
        let (_, block) = self.blocks.range_mut(..=address).next_back()?;
        Some(block).filter(|block| block.allocation.reserved.contains(&address))
    }

    /// The living block that holds an address.
    pub fn holding(&mut self, address: Address) -> Option<&mut Block> {
        self.at(address).filter(|it| it.is_living() && it.allocation.bytes.contains(&address))
    }

    pub fn add_launch(&mut self, entry: u64, site: u64, pointers: &[Address]) {
        for &pointer in pointers {
            push_bounded(&mut self.arguments, (entry, pointer), ARGUMENTS);
            let Some(block) = self.at(pointer).filter(|block| block.is_living()) else { continue };
            let last = block.users.iter().position(|&user| user == site).unwrap_or(USERS - 1);
            block.users[..=last].rotate_right(1);
            block.users[0] = site;
            let key = block.key();
            if !mem::replace(&mut block.is_touched, true) {
                self.touched.push(key);
            }
        }
        // A program that never waits uses the same pages for one allocation after another.
        if self.touched.len() > 2 * self.blocks.len() + 1024 {
            self.touched.sort_unstable();
            self.touched.dedup();
            self.touched.retain(|key| self.blocks.contains_key(key));
        }
    }

    pub fn take_touched(&mut self) -> Vec<Address> {
        let mut keys = mem::take(&mut self.touched);
        keys.retain(|key| self.blocks.get_mut(key).is_some_and(|it| mem::take(&mut it.is_touched)));
        keys
    }

    /// The keys of the blocks that the latest launches were given, so many at most.
    pub fn latest_arguments(&mut self, most: usize) -> Vec<Address> {
        let pointers: Vec<_> = self.arguments.iter().rev().take(8 * most).map(|it| it.1).collect();
        let mut keys = Vec::new();
        for key in pointers.into_iter().filter_map(|pointer| self.at(pointer).map(|it| it.key())) {
            if keys.len() < most && !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    pub fn latest_freed_at(&self, start: Address) -> Option<Allocation> {
        let freed =
            self.all().map(|it| it.0).filter(|it| it.bytes.start == start && it.freed.is_some());
        freed.max_by_key(|allocation| allocation.id).cloned()
    }

    /// An allocation and those whose patterns it has inherited, one of each site, with the sites of their
    /// users. The last value says whether all of them are still known.
    pub fn lineage(&self, id: u64) -> (Vec<Allocation>, Vec<u64>, bool) {
        let reserved = self.all().find(|it| it.0.id == id).map(|it| &it.0.reserved);
        let mut earlier: Vec<_> =
            self.all().filter(|it| Some(&it.0.reserved) == reserved && it.0.id <= id).collect();
        earlier.sort_by_key(|it| Reverse(it.0.id));
        let (mut allocations, mut users) = (Vec::<Allocation>::new(), Vec::new());
        let mut is_whole = false;
        for (allocation, its_users) in earlier {
            users.extend(its_users.iter().filter(|&&site| site != 0));
            if allocations.iter().all(|it| it.made.site != allocation.made.site) {
                allocations.push(allocation.clone());
            }
            is_whole = !allocation.inherits_patterns;
            if is_whole {
                break;
            }
        }
        let mut seen = BTreeSet::new();
        users.retain(|&site| seen.insert(site));
        (allocations, users, is_whole)
    }

    pub fn ledger(&self) -> Ledger {
        Ledger {
            allocations: self.all().map(|(allocation, _)| allocation.clone()).collect(),
            arguments: self.arguments.iter().copied().collect(),
        }
    }

    fn all(&self) -> impl Iterator<Item = (&Allocation, &[u64; USERS])> {
        let past = self.history.iter().map(|(allocation, users)| (allocation, users));
        self.blocks.values().map(|block| (&block.allocation, &block.users)).chain(past)
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
