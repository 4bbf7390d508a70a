//! The shim's own calls to the real driver. `cukit_cuda::driver` would come back to the shim.

pub mod memory;

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ops::Range;
use std::ptr;
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use cukit_cuda::status::{Library, Status, code};
use cukit_os::library::SharedLibrary;
use cukit_os::scope::OnScopeExit;
use cukit_protocol::guard::Address;
use cukit_protocol::launches::KernelFacts;
use memory::{Access, Pool, Properties};

/// A `CUresult`.
pub type Code = c_int;
pub type Result<T = ()> = std::result::Result<T, Code>;

// Each handle comes from the driver, or from a program that is about to give it to the driver.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct ContextHandle(usize);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Stream(usize);

#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Event(usize);

/// A `CUfunction` or a `CUkernel`. A launch takes either.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Function(usize);

macro_rules! entry_points {
    ($(fn $name:ident($($parameter:ident: $type:ty),*);)*) => {
        #[allow(non_snake_case, clippy::type_complexity)]
        struct Table {
            $($name: Option<unsafe extern "C" fn($($type),*) -> Code>,)*
        }

        pub fn resolve(driver: SharedLibrary) {
            // SAFETY: the signatures are those of cuda.h.
            let _ = TABLE.set(unsafe { Table { $($name: driver.function(c_name!($name)),)* } });
        }

        $(
            #[allow(non_snake_case, clippy::too_many_arguments)]
            unsafe fn $name($($parameter: $type),*) -> Result {
                let function = TABLE.get().and_then(|table| table.$name);
                // SAFETY: the caller vouches for the arguments.
                outcome(unsafe { function.ok_or(code::SYMBOL_NOT_FOUND)?($($parameter),*) })
            }
        )*
    };
}

macro_rules! c_name {
    ($name:ident) => {
        const { $crate::driver::c_text(concat!(stringify!($name), "\0")) }
    };
}
pub(crate) use c_name;

/// For a constant that ends in NUL.
pub const fn c_text(text: &str) -> &CStr {
    let Ok(text) = CStr::from_bytes_with_nul(text.as_bytes()) else { unreachable!() };
    text
}

static TABLE: OnceLock<Table> = OnceLock::new();

entry_points! {
    fn cuDriverGetVersion(version: &mut c_int);
    fn cuDevicePrimaryCtxGetState(device: c_int, flags: &mut c_uint, is_active: &mut c_int);
    fn cuCtxGetCurrent(context: &mut ContextHandle);
    fn cuCtxGetDevice(device: &mut c_int);
    fn cuCtxFromGreenCtx(context: &mut ContextHandle, green: usize);
    fn cuCtxPushCurrent_v2(context: ContextHandle);
    fn cuCtxPopCurrent_v2(context: &mut ContextHandle);
    fn cuThreadExchangeStreamCaptureMode(mode: &mut c_uint);
    fn cuStreamCreate(stream: &mut Stream, flags: c_uint);
    fn cuStreamDestroy_v2(stream: Stream);
    fn cuStreamGetCtx(stream: Stream, context: &mut ContextHandle);
    fn cuStreamGetFlags(stream: Stream, flags: &mut c_uint);
    fn cuStreamIsCapturing(stream: Stream, status: &mut c_uint);
    fn cuStreamGetId(stream: Stream, id: &mut u64);
    fn cuStreamWaitEvent(stream: Stream, event: Event, flags: c_uint);
    fn cuStreamQuery(stream: Stream);
    fn cuEventCreate(event: &mut Event, flags: c_uint);
    fn cuEventDestroy_v2(event: Event);
    fn cuEventRecord(event: Event, stream: Stream);
    fn cuEventQuery(event: Event);
    fn cuModuleLoadData(module: &mut usize, image: *const c_char);
    fn cuModuleGetFunction(function: &mut Function, module: usize, name: *const c_char);
    fn cuFuncGetName(name: &mut *const c_char, function: Function);
    fn cuKernelGetName(name: &mut *const c_char, kernel: Function);
    fn cuFuncGetParamInfo(function: Function, index: usize, offset: &mut usize, size: &mut usize);
    fn cuKernelGetParamInfo(kernel: Function, index: usize, offset: &mut usize, size: &mut usize);
    fn cuLaunchKernel(
        function: Function, x: c_uint, y: c_uint, z: c_uint, width: c_uint, height: c_uint,
        depth: c_uint, shared: c_uint, stream: Stream, arguments: *const *const c_void, extra: usize
    );

    fn cuDeviceGetAttribute(value: &mut c_int, attribute: c_int, device: c_int);
    fn cuDeviceTotalMem_v2(bytes: &mut u64, device: c_int);
    fn cuDeviceGetMemPool(pool: &mut Pool, device: c_int);
    fn cuDeviceGetDefaultMemPool(pool: &mut Pool, device: c_int);
    fn cuMemPoolGetAttribute(pool: Pool, attribute: c_int, value: &mut u64);
    fn cuMemGetInfo_v2(free: &mut u64, total: &mut u64);
    fn cuMemAlloc_v2(address: &mut Address, size: u64);
    fn cuMemFree_v2(address: Address);
    fn cuPointerGetAttribute(value: *mut c_void, attribute: c_int, address: Address);
    fn cuMemHostRegister_v2(start: *const c_void, size: usize, flags: c_uint);
    fn cuMemHostGetDevicePointer_v2(address: &mut Address, start: *const c_void, flags: c_uint);
    fn cuMemGetAllocationGranularity(page: &mut u64, properties: &Properties, which: c_int);
    fn cuMemAddressReserve(start: &mut Address, size: u64, alignment: u64, hint: Address, flags: u64);
    fn cuMemAddressFree(start: Address, size: u64);
    fn cuMemCreate(memory: &mut u64, size: u64, properties: &Properties, flags: u64);
    fn cuMemRelease(memory: u64);
    fn cuMemMap(start: Address, size: u64, offset: u64, memory: u64, flags: u64);
    fn cuMemUnmap(start: Address, size: u64);
    fn cuMemSetAccess(start: Address, size: u64, access: *const Access, count: usize);
    fn cuMemExportToShareableHandle(file: &mut c_int, memory: u64, kind: c_int, flags: u64);
    fn cuMemImportFromShareableHandle(memory: &mut u64, file: i64, kind: c_int);
}

pub fn outcome(code: Code) -> Result {
    if code == code::SUCCESS { Ok(()) } else { Err(code) }
}

pub fn code_of(outcome: Result) -> Code {
    outcome.err().unwrap_or(code::SUCCESS)
}

/// Whether no call can succeed any more, because of a fault or of the process's exit.
pub fn is_final(code: Code) -> bool {
    status(code).is_sticky() || status(code).is_shutdown()
}

/// The value that `call` writes.
pub fn output<T: Default>(call: impl FnOnce(&mut T) -> Result) -> Result<T> {
    let mut value = T::default();
    call(&mut value).map(|()| value)
}

pub fn status(code: Code) -> Status {
    Status { library: Library::Driver, code }
}

/// The failure of a call, if it is one that leaves the context unusable.
pub fn fault_in(outcome: Result) -> Option<Code> {
    outcome.err().filter(|&code| status(code).is_sticky())
}

/// As 1000 × major + 10 × minor. It works before `cuInit`.
pub fn version() -> c_int {
    // SAFETY: the call only writes the number.
    output(|version| unsafe { cuDriverGetVersion(version) }).unwrap_or(0)
}

pub fn has_primary_context(device: c_int) -> bool {
    // SAFETY: the call only writes the numbers.
    output(|is_active| unsafe { cuDevicePrimaryCtxGetState(device, &mut 0, is_active) }) == Ok(1)
}

impl ContextHandle {
    /// Null, which some calls take for the current context.
    pub const CURRENT: Self = Self(0);

    pub fn or_current(self) -> Result<Self> {
        // SAFETY: the call only writes the handle.
        if self == Self::CURRENT { output(|it| unsafe { cuCtxGetCurrent(it) }) } else { Ok(self) }
    }

    pub fn of_green(green: usize) -> Result<Self> {
        // SAFETY: the handle is the program's.
        output(|context| unsafe { cuCtxFromGreenCtx(context, green) })
    }

    pub fn device(self) -> Result<c_int> {
        // SAFETY: the call only writes the number.
        self.enter(|| output(|device| unsafe { cuCtxGetDevice(device) }))
    }

    /// Repeats `query` while the work is not ready, until a `limit`.
    pub fn poll(self, limit: Duration, query: impl Fn() -> Result) -> Result {
        const BUSY: Duration = Duration::from_millis(1);
        let start = Instant::now();
        let poll = || loop {
            match (query(), start.elapsed()) {
                (Err(code::NOT_READY), time) if time < BUSY.min(limit) => thread::yield_now(),
                (Err(code::NOT_READY), time) if time < limit => thread::sleep(BUSY / 10),
                (outcome, _) => return outcome,
            }
        };
        self.enter_beside_captures(poll)
    }

    /// Like [`Self::enter`], for calls that would otherwise spoil a capture that another stream is in.
    pub fn enter_beside_captures<T>(self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        const RELAXED: c_uint = 2;
        // SAFETY: the call only exchanges the number with the thread's own.
        let exchange = |mode: &mut c_uint| unsafe { cuThreadExchangeStreamCaptureMode(mode) };
        self.enter(|| {
            let mut mode = RELAXED;
            let _restore =
                exchange(&mut mode).is_ok().then(|| OnScopeExit(|| _ = exchange(&mut mode)));
            work()
        })
    }

    /// Runs `work` with this context current.
    pub fn enter<T>(self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if Self::CURRENT.or_current()? == self {
            return work();
        }
        // SAFETY: the handle is the driver's, and what is pushed is popped again.
        let _pop = unsafe {
            cuCtxPushCurrent_v2(self)?;
            OnScopeExit(|| _ = output(|popped| cuCtxPopCurrent_v2(popped)))
        };
        work()
    }
}

impl Stream {
    pub const LEGACY: Self = Self(1);
    pub const PER_THREAD: Self = Self(2);
    const NON_BLOCKING: c_uint = 1;

    /// Null stands for the `default` stream of the entry point that it was given to.
    pub fn or(self, default: Self) -> Self {
        if self.0 == 0 { default } else { self }
    }

    /// A stream of the current context that waits for no other.
    pub fn create() -> Result<Self> {
        // SAFETY: the call only writes the handle.
        output(|stream| unsafe { cuStreamCreate(stream, Self::NON_BLOCKING) })
    }

    pub fn destroy(self) {
        // SAFETY: the stream is one that `create` gave, and the driver lets its work end first.
        let _ = unsafe { cuStreamDestroy_v2(self) };
    }

    pub fn context(self) -> Result<ContextHandle> {
        // SAFETY: the handle is the program's, or a default stream's.
        output(|context| unsafe { cuStreamGetCtx(self, context) })
    }

    pub fn is_capturing(self) -> Result<bool> {
        // SAFETY: as above.
        output(|status| unsafe { cuStreamIsCapturing(self, status) }).map(|status| status != 0)
    }

    /// Whether it and the legacy stream wait for each other. In a capture, nothing waits.
    pub fn is_blocking(self) -> bool {
        // SAFETY: as above.
        let flags = || output(|flags| unsafe { cuStreamGetFlags(self, flags) }).unwrap_or(0);
        self.is_capturing() == Ok(false) && flags() & Self::NON_BLOCKING == 0
    }

    pub fn query(self) -> Result {
        // SAFETY: as above.
        unsafe { cuStreamQuery(self) }
    }

    /// A number that no other stream of the process ever has.
    pub fn id(self) -> Result<u64> {
        // SAFETY: as above.
        output(|id| unsafe { cuStreamGetId(self, id) })
    }

    pub fn wait_for(self, event: Event) -> Result {
        // SAFETY: as above, and the event is one that `record` gave.
        unsafe { cuStreamWaitEvent(self, event, 0) }
    }
}

impl Event {
    /// A new event at the end of a stream of the current context.
    pub fn record(stream: Stream) -> Result<Self> {
        const DISABLE_TIMING: c_uint = 2;
        // SAFETY: the first call only writes the handle, and the stream is the program's.
        unsafe {
            let event = output(|event| cuEventCreate(event, DISABLE_TIMING))?;
            cuEventRecord(event, stream).map(|()| event).inspect_err(|_| event.destroy())
        }
    }

    pub fn destroy(self) {
        // SAFETY: the event is one that `record` gave.
        let _ = unsafe { cuEventDestroy_v2(self) };
    }

    pub fn query(self) -> Result {
        // SAFETY: the handle is the program's, or one that `record` gave.
        unsafe { cuEventQuery(self) }
    }
}

/// An empty kernel, in the context that was current when it was loaded.
#[derive(Clone, Copy)]
pub struct Probe(Function);

impl Probe {
    pub fn load() -> Result<Self> {
        const PTX: &CStr =
            c".version 6.0\n.target sm_50\n.address_size 64\n.visible .entry cukit_probe() { ret; }";
        Function::load(PTX, c"cukit_probe").map(Self)
    }

    pub fn launch(self, stream: Stream) -> Result {
        // SAFETY: the kernel has no parameters.
        unsafe { self.0.launch([1, 1], stream, &[]) }
    }
}

impl Function {
    /// Into the current context.
    pub fn load(ptx: &CStr, name: &CStr) -> Result<Self> {
        // SAFETY: both texts end in NUL.
        unsafe {
            let module = output(|module| cuModuleLoadData(module, ptx.as_ptr()))?;
            output(|function| cuModuleGetFunction(function, module, name.as_ptr()))
        }
    }

    /// # Safety
    /// `arguments` point to a value for each of the kernel's parameters.
    pub unsafe fn launch(
        self,
        [blocks, threads]: [u32; 2],
        stream: Stream,
        arguments: &[*const c_void],
    ) -> Result {
        let arguments = if arguments.is_empty() { ptr::null() } else { arguments.as_ptr() };
        // SAFETY: the caller vouches for them.
        unsafe { cuLaunchKernel(self, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, 0) }
    }

    /// The handle is one that the program has given to a launch.
    pub fn facts(self) -> KernelFacts {
        type Name = unsafe fn(&mut *const c_char, Function) -> Result;
        type Parameter = unsafe fn(Function, usize, &mut usize, &mut usize) -> Result;
        // Each pair refuses the other's kind of handle.
        let kinds: [(Name, Parameter); 2] =
            [(cuFuncGetName, cuFuncGetParamInfo), (cuKernelGetName, cuKernelGetParamInfo)];
        let facts = kinds.into_iter().find_map(|(get_name, get_parameter)| {
            let mut name = ptr::null();
            // SAFETY: the name is the driver's, and lasts as long as the kernel.
            let symbol = unsafe {
                get_name(&mut name, self).ok().filter(|()| !name.is_null())?;
                CStr::from_ptr(name).to_string_lossy().into_owned()
            };
            let parameter = |index| -> Option<Range<usize>> {
                let (mut offset, mut size) = (0, 0);
                // SAFETY: the call only writes the numbers, and fails past the last parameter.
                unsafe { get_parameter(self, index, &mut offset, &mut size) }.ok()?;
                Some(offset..offset + size)
            };
            Some(KernelFacts {
                symbol: Some(symbol),
                parameters: (0..).map_while(parameter).collect(),
            })
        });
        facts.unwrap_or_default()
    }
}
