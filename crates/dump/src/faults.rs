//! The exceptions of `cudadebugger.h`, in plain words.

use cukit_cuda::status::{Library, Status, code};
use cukit_report::snapshot::Fault;

const fn fault(code: i32, meaning: &'static str, next_step: &'static str) -> Fault {
    Fault { status: Status { library: Library::Runtime, code }, meaning, next_step }
}

/// It has no exception's number: the warp is only marked as stopped.
pub const TRAP: Fault = fault(
    code::LAUNCH_FAILURE,
    "The kernel called __trap(), as some libraries do when a check of theirs fails.",
    "Find the condition that leads there.",
);

pub const ASSERT: Fault = fault(
    code::ASSERT,
    "An assertion failed in the kernel.",
    "Read the assertion's own message, which the program printed with its line and its condition.",
);

pub const ILLEGAL_ADDRESS: Fault = fault(
    code::ILLEGAL_ADDRESS,
    "The kernel used an address outside any allocation: a bad index, or a host or freed pointer.",
    "Check each index and pointer there. compute-sanitizer would give the address.",
);

pub const OUT_OF_RANGE: Fault = fault(
    code::ILLEGAL_ADDRESS,
    "The kernel used an address outside its block's shared memory or its thread's local memory.",
    "Check the indices into __shared__ and local arrays, and the shared bytes that the launch gives.",
);

const MISALIGNED: Fault = fault(
    code::MISALIGNED_ADDRESS,
    "The kernel used an address that is no multiple of the size of its access.",
    "Look for a cast to a wider type, such as float4, of a pointer with an offset.",
);

const ADDRESS_SPACE: Fault = fault(
    code::INVALID_ADDRESS_SPACE,
    "An instruction got an address in a kind of memory that it cannot use.",
    "Check each index and pointer there, since a wild one can lead into such memory. Or look for an atomic on a local variable.",
);

pub const STACK_OVERFLOW: Fault = fault(
    code::ILLEGAL_ADDRESS,
    "A thread went outside its stack: it overflowed it, or overran a local array.",
    "Look for deep recursion and bad indices into local arrays, or raise cudaLimitStackSize.",
);

const STACK_ERROR: Fault = fault(
    code::HARDWARE_STACK_ERROR,
    "A thread overflowed or corrupted its stack.",
    "Look for deep recursion and overrun local arrays, or raise cudaLimitStackSize.",
);

const INVALID_PC: Fault = fault(
    code::INVALID_PC,
    "The kernel jumped to an address that holds no code.",
    "Look for a function pointer or a virtual call on an object that the host made.",
);

const ILLEGAL_INSTRUCTION: Fault = fault(
    code::ILLEGAL_INSTRUCTION,
    "The kernel ran an invalid instruction, or gave one an invalid operand.",
    "Look for a warp mask without the calling thread, a bad tensor map, or a call through a bad pointer.",
);

const CONSTANT_ADDRESS: Fault = fault(
    code::ILLEGAL_ADDRESS,
    "The kernel read outside its constant memory.",
    "Check the indices into __constant__ arrays, and into arrays among the kernel's parameters.",
);

const CLUSTER: Fault = fault(
    code::LAUNCH_FAILURE,
    "The kernel used shared memory of another block that is out of range, or not running.",
    "Check the block's rank and the index, and synchronise the cluster before any of its blocks ends.",
);

const POISON: Fault = fault(
    code::ECC_UNCORRECTABLE,
    "Shared memory of another block held an error that the GPU could not correct.",
    "Suspect the hardware: look at nvidia-smi -q -d ECC.",
);

const BARRIER: Fault = fault(
    code::LAUNCH_FAILURE,
    "More threads or bytes arrived at an mbarrier than it expected.",
    "Hold the barrier's initial count against the arrivals in each phase.",
);

const TENSOR_MEMORY_ACCESS: Fault = fault(
    code::LAUNCH_FAILURE,
    "The kernel used tensor memory that it has not allocated.",
    "Check the columns against those that tcgen05.alloc gave.",
);

const TENSOR_MEMORY_LEAK: Fault = fault(
    code::TENSOR_MEMORY_LEAK,
    "The kernel ended without freeing its tensor memory.",
    "Call tcgen05.dealloc on every path out of the kernel.",
);

const OLD_DRIVER: Fault = fault(
    code::CALL_REQUIRES_NEWER_DRIVER,
    "The kernel made a call that this driver does not have.",
    "Update the driver.",
);

const UNKNOWN: Fault = fault(
    code::LAUNCH_FAILURE,
    "The kernel stopped on an exception that cukit does not know.",
    "Keep the dump with --keep-dump, and open it in cuda-gdb.",
);

/// The fault that a `CUDBGException_t` stands for. The numbers 1 to 3, 11, 13, 15 and 16 come only
/// from old drivers.
pub fn of_exception(number: u32) -> Fault {
    match number {
        1 | 10 | 14 | 30 => ILLEGAL_ADDRESS,
        2 | 35 => STACK_OVERFLOW,
        3 | 9 | 19 | 33 => STACK_ERROR,
        4 | 25..=28 => ILLEGAL_INSTRUCTION,
        5 => OUT_OF_RANGE,
        6 | 11 => MISALIGNED,
        7 => ADDRESS_SPACE,
        8 | 23 | 24 => INVALID_PC,
        12 => ASSERT,
        17 | 18 | 34 => CLUSTER,
        20 => TENSOR_MEMORY_ACCESS,
        21 => TENSOR_MEMORY_LEAK,
        22 => OLD_DRIVER,
        29 => CONSTANT_ADDRESS,
        31 => BARRIER,
        32 => POISON,
        _ => UNKNOWN,
    }
}
