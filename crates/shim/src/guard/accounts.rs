//! What the driver keeps for each context and pool, and so the guard must keep for its own memory.

use std::collections::HashMap;
use std::ffi::c_int;

use foldhash::fast::FixedState;

use crate::driver::ContextHandle;
use crate::driver::memory::{Access, Pool};

/// Where an allocation comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Context(ContextHandle),
    Pool(Pool),
}

#[derive(Default)]
pub struct Account {
    /// What other devices have been granted.
    pub peers: Vec<Access>,
    /// The bytes that the program has asked for, less those of the tokens, which the driver counts.
    pub used: Gauge,
    /// The bytes of the pages that hold those.
    pub occupied: Gauge,
    /// The same with the spare pages.
    pub mapped: Gauge,
}

#[derive(Clone, Copy, Default)]
pub struct Gauge {
    pub now: u64,
    pub highest: u64,
}

#[derive(Default)]
pub struct Accounts {
    all: HashMap<Owner, Account, FixedState>,
    /// The pools whose memory can be guarded, with their devices.
    pub plain_pools: HashMap<Pool, c_int, FixedState>,
}

impl Gauge {
    pub fn add(&mut self, bytes: u64) {
        self.now += bytes;
        self.highest = self.highest.max(self.now);
    }
}

impl Account {
    /// For an allocation of `size` bytes in pages of `mapped`.
    pub fn occupy(&mut self, size: u64, mapped: u64) {
        self.used.add(size - 1);
        self.occupied.add(mapped);
    }

    pub fn vacate(&mut self, size: u64, mapped: u64) {
        self.used.now -= size - 1;
        self.occupied.now -= mapped;
    }

    pub fn grant(&mut self, access: Access) {
        self.peers.retain(|peer| peer.location != access.location);
        self.peers.push(access);
    }

    /// For new pages on `device`.
    pub fn access(&self, device: c_int) -> Vec<Access> {
        let own = Access::of(device, true);
        self.peers.iter().copied().filter(|it| it.location != own.location).chain([own]).collect()
    }
}

impl Accounts {
    pub fn of(&mut self, owner: Owner) -> &mut Account {
        self.all.entry(owner).or_default()
    }

    /// Whether a pool's memory can be guarded for a stream of `device`.
    pub fn is_plain(&mut self, pool: Pool, device: c_int) -> bool {
        if !self.plain_pools.contains_key(&pool) && Pool::default_of(device) == Ok(pool) {
            self.plain_pools.insert(pool, device);
        }
        self.plain_pools.get(&pool) == Some(&device)
    }

    /// Each owner that has more pages than it may keep after a wait, with how many bytes it may.
    pub fn over_their_thresholds(&self) -> Vec<(Owner, u64)> {
        let threshold = |owner| match owner {
            Owner::Pool(pool) if self.plain_pools.contains_key(&pool) => pool.release_threshold(),
            _ => Ok(0),
        };
        let with_spares = self.all.iter().filter(|(_, it)| it.mapped.now > it.occupied.now);
        let over = with_spares.filter_map(|(&owner, account)| {
            Some((owner, threshold(owner).ok().filter(|&bytes| bytes < account.mapped.now)?))
        });
        over.collect()
    }
}
