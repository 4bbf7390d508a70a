//! Passes the program's calls about memory to the guard, if there is one. Each pointer is the program's own.

use std::ffi::{c_int, c_uint, c_void};
use std::ops::Range;

use cukit_cuda::status::code;
use cukit_protocol::guard::{Address, FULL_ALIGNMENT};

use crate::driver::memory;
use crate::driver::{self, Code, Result, Stream};
use crate::guard::{Guard, Handle, Request};
use crate::process::Process;

/// A `CUDA_MEMCPY2D`.
#[repr(C)]
pub struct Copy2D {
    sides: [Side2D; 2],
    size: [u64; 2],
}

#[repr(C)]
struct Side2D {
    at: [u64; 2],
    place: Place,
    pitch: u64,
}

/// A `CUDA_MEMCPY3D` or a `CUDA_MEMCPY3D_PEER`.
#[repr(C)]
pub struct Copy3D {
    sides: [Side3D; 2],
    size: [u64; 3],
}

#[repr(C)]
struct Side3D {
    at: [u64; 3],
    level: u64,
    place: Place,
    context: usize,
    pitch: u64,
    height: u64,
}

#[repr(C)]
struct Place {
    kind: c_uint,
    host: usize,
    device: Address,
    array: usize,
}

/// The start of a `CUDA_RESOURCE_DESC`.
#[repr(C)]
pub struct Resource {
    kind: c_uint,
    address: Address,
}

/// From the first byte of a box to its last. `strides` are those of its rows and its slices.
pub fn extent(base: Address, at: [u64; 3], size: [u64; 3], strides: [u64; 2]) -> Range<Address> {
    let offset = |[x, y, z]: [u64; 3]| {
        x.saturating_add(y.saturating_mul(strides[0])).saturating_add(z.saturating_mul(strides[1]))
    };
    let start = base.saturating_add(offset(at));
    if size.contains(&0) {
        0..0
    } else {
        start..start.saturating_add(offset([size[0], size[1] - 1, size[2] - 1]))
    }
}

/// So many elements of so many bytes each.
pub fn row(start: Address, count: u64, element: u64) -> Range<Address> {
    rows(start, 0, [count, 1], element)
}

pub fn rows(start: Address, pitch: u64, [width, height]: [u64; 2], element: u64) -> Range<Address> {
    extent(start, [0; 3], [width.saturating_mul(element), height, 1], [pitch, 0])
}

impl Place {
    fn extent(&self, at: [u64; 3], size: [u64; 3], strides: [u64; 2]) -> Range<Address> {
        const DEVICE_OR_UNIFIED: [c_uint; 2] = [2, 4];
        if DEVICE_OR_UNIFIED.contains(&self.kind) {
            extent(self.device, at, size, strides)
        } else {
            0..0
        }
    }
}

impl Copy2D {
    pub fn extents(copy: Option<&Self>) -> [Range<Address>; 2] {
        let Some(&Self { ref sides, size: [width, height] }) = copy else { return [0..0, 0..0] };
        sides
            .each_ref()
            .map(|it| it.place.extent([it.at[0], it.at[1], 0], [width, height, 1], [it.pitch, 0]))
    }
}

impl Copy3D {
    pub fn extents(copy: Option<&Self>) -> [Range<Address>; 2] {
        let Some(Self { sides, size }) = copy else { return [0..0, 0..0] };
        sides
            .each_ref()
            .map(|it| it.place.extent(it.at, *size, [it.pitch, it.pitch.saturating_mul(it.height)]))
    }
}

impl Resource {
    pub fn linear_memory(&self) -> Option<Address> {
        const LINEAR_OR_PITCHED: [c_uint; 2] = [2, 3];
        LINEAR_OR_PITCHED.contains(&self.kind).then_some(self.address)
    }
}

fn write_to<T>(output: &mut T, outcome: Result<T>) -> Code {
    driver::code_of(outcome.map(|value| *output = value))
}

impl Process {
    /// Makes the `call`, and then lets the guard follow it if it has succeeded.
    pub fn then_guard(&self, call: impl FnOnce() -> Code, follow: impl FnOnce(&Guard)) -> Code {
        let code = call();
        self.guard.as_ref().filter(|_| code == code::SUCCESS).map(follow);
        code
    }

    /// `real` makes the same kind of allocation, at an output and of a size.
    pub fn allocate(
        &self,
        output: *mut Address,
        request: Request,
        real: impl Fn(*mut Address, u64) -> Code,
    ) -> Code {
        let Some(guard) = self.guard.as_ref().filter(|_| !output.is_null()) else {
            return real(output, request.size);
        };
        let real = |size| driver::output(|address| driver::outcome(real(address, size)));
        // SAFETY: the driver would write it too.
        write_to(unsafe { &mut *output }, guard.allocate(request, real))
    }

    /// Gives nothing where the driver is to have the call.
    pub fn allocate_rows(
        &self,
        outputs: (*mut Address, *mut u64),
        [width, height]: [u64; 2],
        element: c_uint,
    ) -> Option<Code> {
        let guard = self.guard.as_ref().filter(|_| [4, 8, 16].contains(&element))?;
        // SAFETY: the driver would write them too.
        let (address, pitch) = unsafe { (outputs.0.as_mut()?, outputs.1.as_mut()?) };
        let row = width.checked_next_multiple_of(FULL_ALIGNMENT)?;
        let size = row.checked_mul(height).filter(|&size| size > 0)?;
        let request = Request { size, is_pitched: true, ..Request::default() };
        let outcome = guard.allocate(request, memory::allocate).inspect(|_| *pitch = row);
        Some(write_to(address, outcome))
    }

    pub fn free_memory(
        &self,
        address: Address,
        stream: Option<Stream>,
        real: impl Fn(Address) -> Code,
    ) -> Code {
        match &self.guard {
            Some(guard) => guard.free(address, stream, real),
            None => real(address),
        }
    }

    /// Makes a copy or a fill, unless it leaves its allocation, which the driver would refuse.
    pub fn within<const N: usize>(
        &self,
        extents: [Range<Address>; N],
        call: impl FnOnce() -> Code,
    ) -> Code {
        let Some(guard) = &self.guard else { return call() };
        if !extents.iter().all(|bytes| guard.admits(bytes.clone())) {
            return code::INVALID_VALUE;
        }
        let code = call();
        for bytes in extents.into_iter().filter(|_| code == code::INVALID_VALUE) {
            guard.explain_failed_copy(bytes.start);
        }
        code
    }

    pub fn bind_texture(&self, address: Option<Address>, call: impl FnOnce() -> Code) -> Code {
        let is_possible =
            self.guard.as_ref().zip(address).is_none_or(|(guard, it)| guard.admits_texture(it));
        if is_possible { call() } else { code::INVALID_VALUE }
    }

    pub fn query_pointer(
        &self,
        address: Address,
        attribute: c_int,
        value: *mut c_void,
        call: impl FnOnce() -> Code,
    ) -> Code {
        let code = call();
        // SAFETY: the program has room for what it asks for.
        let corrected =
            self.guard.as_ref().and_then(|it| unsafe { it.correct(address, attribute, value) });
        corrected.unwrap_or(code)
    }

    /// The driver's own allocation that stands for the one at an address.
    pub fn token_for(&self, address: Address) -> Address {
        self.guard
            .as_ref()
            .and_then(|guard| guard.allocation_at(address))
            .map_or(address, |it| it.1)
    }

    pub fn export(
        &'static self,
        output: *mut Handle,
        address: Address,
        real: impl FnOnce(Address) -> Code,
    ) -> Code {
        let code = real(self.token_for(address));
        let guard = self.guard.as_ref().filter(|_| code == code::SUCCESS);
        // SAFETY: the driver has written there.
        guard
            .and_then(|it| it.export(address))
            .map_or(code, |it| write_to(unsafe { &mut *output }, it))
    }

    /// Gives nothing where the driver is to have the call.
    pub fn import(&self, output: *mut Address, handle: Handle) -> Option<Code> {
        let guard = self.guard.as_ref().filter(|_| handle.is_guarded())?;
        // SAFETY: the driver would write it too.
        Some(write_to(unsafe { output.as_mut() }?, guard.open(handle)))
    }

    pub fn close(&self, address: Address, call: impl Fn() -> Code) -> Code {
        let free = |token| driver::code_of(memory::free(token));
        match self.guard.as_ref().and_then(|guard| guard.close(address)) {
            Some(0) => self.free(|| self.free_memory(address, None, free)),
            Some(_) => code::SUCCESS,
            None => call(),
        }
    }
}

impl Guard {
    /// Writes a `CUpointer_attribute` of an address, where the driver's answer would give the guard away.
    ///
    /// # Safety
    /// `value` is null, or has room for that attribute.
    pub unsafe fn correct(
        &self,
        address: Address,
        attribute: c_int,
        value: *mut c_void,
    ) -> Option<Code> {
        let (bytes, token) = self.allocation_at(address).filter(|_| !value.is_null())?;
        let number = match attribute {
            RANGE_START => bytes.start,
            RANGE_SIZE => bytes.end - bytes.start,
            // The context, whether copies are synchronous, the id, the ways to share it, and the pool.
            1 | 6 | 7 | 10 | 14 | 17 => {
                // SAFETY: the caller vouches for the room.
                let outcome = unsafe { memory::attribute(token, attribute, value) };
                return Some(driver::code_of(outcome));
            }
            _ => return None,
        };
        // SAFETY: as above.
        unsafe { value.cast::<u64>().write_unaligned(number) };
        Some(code::SUCCESS)
    }
}

pub const RANGE_START: c_int = 11;
pub const RANGE_SIZE: c_int = 12;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copies_have_the_sizes_that_cuda_h_gives_them() {
        assert_eq!([size_of::<Copy2D>(), size_of::<Copy3D>()], [128, 200]);
    }

    #[test]
    fn a_box_ends_with_its_last_row_and_not_with_the_pitch() {
        assert_eq!(extent(1000, [4, 1, 1], [8, 2, 2], [16, 64]), 1084..1172);
        assert!(rows(1000, 16, [4, 0], 4).is_empty());
        assert_eq!(row(1000, u64::MAX, 4).end, u64::MAX);
    }
}
