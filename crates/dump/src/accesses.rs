//! The addresses that a faulting instruction used. A dump has only the registers that they came from, and a
//! warp may have run on and overwritten those, so they count only where something else confirms them.

use std::io::{Read, Seek};

use anyhow::Result;

use crate::blame::Stop;
use crate::code::{Code, Operation};
use crate::sections::{Kind, Sections};

const MOST_WARPS: usize = 256;

/// Of every thread in the first warps, whether or not it took part.
pub fn of(
    dump: &mut Sections<impl Read + Seek>,
    stops: &[Stop<'_>],
    code: &Code,
) -> Result<Vec<u64>> {
    let mut addresses = Vec::new();
    for (warp, _) in stops.iter().filter_map(|stop| stop.warp).take(MOST_WARPS) {
        let operation = warp.fault_address.map(|at| code.operation(at));
        let Some(Operation::GlobalAccess { register, offset }) = operation else { continue };
        for thread in dump.table(Kind::Threads, warp.id)? {
            let base = dump.register_pair(thread.id, register)?;
            addresses.extend(base.map(|base| base.wrapping_add_signed(offset.into())));
        }
    }
    Ok(addresses)
}
