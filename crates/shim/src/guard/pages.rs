//! Memory with unmapped addresses on each side.

use std::ops::Range;

use cukit_protocol::guard::Address;

use crate::driver::Result;
use crate::driver::memory::{Access, Mapping, Memory, Reservation};

/// How far an access may stray and still fault.
const GAP: u64 = 32 << 20;

pub struct Pages {
    /// Once it is gone, a stale pointer faults. It comes first, to be dropped first.
    pub mapping: Option<Mapping>,
    reservation: Reservation,
}

impl Pages {
    pub fn new(memory: Memory, size: u64, access: &[Access]) -> Result<Self> {
        let reservation = Reservation::new(size + 2 * GAP)?;
        let start = reservation.0.start + GAP;
        let mapping = memory.map(start..start + size)?;
        mapping.grant(access)?;
        Ok(Self { mapping: Some(mapping), reservation })
    }

    pub fn reserved(&self) -> Range<Address> {
        self.reservation.0.clone()
    }

    /// What is, or was, mapped.
    pub fn mapped(&self) -> Range<Address> {
        self.reservation.0.start + GAP..self.reservation.0.end - GAP
    }

    pub fn size(&self) -> u64 {
        self.mapped().end - self.mapped().start
    }
}
