//! Shared libraries that are opened at run time, so that nothing links against them.

use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

/// The name under which cukit was loaded: that of its library, or of what it is linked into.
pub fn own_file() -> Option<&'static CStr> {
    file_at(own_file as *const c_void)
}

/// For an address in code that is never unloaded.
#[expect(clippy::not_unsafe_ptr_arg_deref, reason = "the address is only compared")]
pub fn file_at(address: *const c_void) -> Option<&'static CStr> {
    let mut object = MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills in `object` if it succeeds, and the name lasts as long as that code.
    unsafe {
        let is_found = libc::dladdr(address, object.as_mut_ptr()) != 0;
        is_found.then(|| CStr::from_ptr(object.assume_init().dli_fname))
    }
}

/// An open shared library. It is never closed, so its symbols stay valid.
#[derive(Clone, Copy)]
pub struct SharedLibrary(NonNull<c_void>);

// SAFETY: a `dlopen` handle may be used from any thread.
unsafe impl Send for SharedLibrary {}
// SAFETY: as above.
unsafe impl Sync for SharedLibrary {}

impl SharedLibrary {
    /// Loads the library, if the dynamic linker can find it.
    pub fn open(name: &CStr) -> Option<Self> {
        Self::dlopen(name, 0)
    }

    /// Loads the library, and gives the dynamic linker's reason if that fails.
    pub fn open_error(name: &CStr) -> Option<String> {
        // SAFETY: the result is null, or a string that lasts until this thread's next such call.
        Self::open(name).is_none().then(|| unsafe {
            let reason = libc::dlerror();
            if reason.is_null() { c"" } else { CStr::from_ptr(reason) }.to_string_lossy().into()
        })
    }

    /// The library, only if the program has loaded it already.
    pub fn already_loaded(name: &CStr) -> Option<Self> {
        Self::dlopen(name, libc::RTLD_NOLOAD)
    }

    /// A library that is loaded already and leads to `symbol`, with that symbol's address. Any other
    /// is left free to be unloaded.
    pub fn loaded_with(name: &CStr, symbol: &CStr) -> Option<(Self, usize)> {
        let library = Self::already_loaded(name)?;
        // SAFETY: the handle is open, and is not used again once it has been closed.
        unsafe {
            let address = libc::dlsym(library.0.as_ptr(), symbol.as_ptr());
            if address.is_null() {
                libc::dlclose(library.0.as_ptr());
            }
            (!address.is_null()).then_some((library, address.addr()))
        }
    }

    fn dlopen(name: &CStr, flags: c_int) -> Option<Self> {
        // SAFETY: `name` ends in NUL.
        NonNull::new(unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | flags) }).map(Self)
    }

    /// The name under which the file with `symbol` was loaded: this library, or one that it needs.
    pub fn file_of(self, symbol: &CStr) -> Option<&'static CStr> {
        // SAFETY: any symbol has an address.
        file_at(unsafe { self.function(symbol) }?)
    }

    /// The function called `name`.
    ///
    /// # Safety
    /// `F` is the function pointer type that matches the symbol.
    pub unsafe fn function<F: Copy>(self, name: &CStr) -> Option<F> {
        const { assert!(size_of::<F>() == size_of::<*mut c_void>()) };
        // SAFETY: the handle is open, and the caller vouches for `F`.
        unsafe {
            let address = libc::dlsym(self.0.as_ptr(), name.as_ptr());
            (!address.is_null()).then(|| std::mem::transmute_copy(&address))
        }
    }
}

/// The readable form of a mangled C++ name, if there is a C++ runtime to ask.
pub fn demangle(name: &CStr) -> Option<String> {
    type Demangle = unsafe extern "C" fn(
        *const libc::c_char,
        *mut libc::c_char,
        *mut usize,
        *mut c_int,
    ) -> *mut libc::c_char;
    let runtime = SharedLibrary::open(c"libstdc++.so.6")?;
    // SAFETY: this is the Itanium ABI's signature. The result is null, or a string from `malloc`.
    unsafe {
        let demangle: Demangle = runtime.function(c"__cxa_demangle")?;
        let readable = demangle(name.as_ptr(), ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        let copy = (!readable.is_null()).then(|| CStr::from_ptr(readable).to_string_lossy().into());
        libc::free(readable.cast());
        copy
    }
}
