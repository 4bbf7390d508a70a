//! The calls that must treat guarded memory as the driver treats its own: queries, pools, peers, textures.

use std::ffi::c_int;
use std::ops::Range;

use cukit_protocol::guard::{Address, FULL_ALIGNMENT};

use super::Guard;
use super::accounts::{Account, Gauge, Owner};
use crate::driver::memory::{Access, Pool};
use crate::driver::{self, ContextHandle};

impl Guard {
    /// The bytes and the token of the allocation that holds an address.
    pub fn allocation_at(&self, address: Address) -> Option<(Range<Address>, Address)> {
        self.heap()
            .table
            .holding(address)
            .map(|block| (block.allocation.bytes.clone(), block.token))
    }

    /// Whether a texture may start at an address, as it could without the guard. An allocation cannot move.
    pub fn admits_texture(&self, address: Address) -> bool {
        let start = self.heap().table.at(address).map(|block| block.allocation.bytes.start);
        let is_aligned = start.is_none_or(|start| start.is_multiple_of(FULL_ALIGNMENT));
        if !is_aligned {
            self.give_up(&format!(
                "a texture needs more alignment than --guard gave its memory, so its call has failed. \
                 That is not the program's bug: add --guard-align {FULL_ALIGNMENT}"
            ));
        }
        is_aligned
    }

    /// Gives the current context's device access to a peer's memory, or takes that away.
    pub fn set_peer(&self, peer: ContextHandle, is_granted: bool) {
        if let Ok(device) = ContextHandle::CURRENT.or_current().and_then(ContextHandle::device) {
            self.grant(Owner::Context(peer), Access::of(device, is_granted));
        }
    }

    /// Changes what another device may do with an owner's memory.
    pub fn grant(&self, owner: Owner, access: Access) {
        let mut heap = self.heap();
        heap.accounts.of(owner).grant(access);
        let blocks = heap.table.blocks.values().filter(|block| block.owner == owner);
        let mut mappings = blocks.filter_map(|block| block.pages.as_ref()?.mapping.as_ref());
        if let Err(code) = mappings.try_for_each(|mapping| mapping.grant(&[access])) {
            let status = driver::status(code);
            self.give_up(&format!(
                "--guard cannot give another GPU access to its memory: {status}. \
                 A fault that follows is not the program's bug"
            ));
        }
    }

    /// For a pool that has been made or destroyed. It has a `device` if its memory can be guarded.
    pub fn set_pool(&self, pool: Pool, device: Option<c_int>) {
        self.trim_pool(pool, 0);
        let accounts = &mut self.heap().accounts;
        accounts.of(Owner::Pool(pool)).peers.clear();
        accounts.plain_pools.remove(&pool);
        accounts.plain_pools.extend(device.map(|device| (pool, device)));
    }

    pub fn trim_pool(&self, pool: Pool, most: u64) {
        self.flush_all();
        self.heap().trim(Owner::Pool(pool), most);
    }

    /// What to add to an attribute of a pool. Setting a highest value starts it afresh.
    pub fn pool_attribute(&self, pool: Pool, attribute: c_int, is_set: bool) -> Option<u64> {
        let mut heap = self.heap();
        let Account { mapped, used, .. } = heap.accounts.of(Owner::Pool(pool));
        let highest = |gauge: &mut Gauge| {
            gauge.highest = if is_set { gauge.now } else { gauge.highest };
            gauge.highest
        };
        // The four values of `CUmemPool_attribute` from `RESERVED_MEM_CURRENT` on.
        match attribute {
            5 => Some(mapped.now),
            6 => Some(highest(mapped)),
            7 => Some(used.now),
            8 => Some(highest(used)),
            _ => None,
        }
    }
}
