#!/usr/bin/env python3
"""Planted memory bugs in CuPy. The argument names one, and with none they are listed."""

import os
import sys

import cupy  # type: ignore[import-not-found]

N = 1000

fill = cupy.RawKernel(
    """extern "C" __global__ void fill(double *out, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) out[i] = 7;
    }""",
    "fill",
    options=("-lineinfo",),
)
difference = cupy.ElementwiseKernel(
    "raw float64 x", "float64 out", "out = x[i + 1] - x[i]", "difference", options=("-lineinfo",)
)
scatter = cupy.ElementwiseKernel(
    "int32 at", "raw float64 out", "out[at] = 7", "scatter", options=("-lineinfo",)
)


def none() -> None:
    x = cupy.zeros(N)
    fill((4,), (256,), (x, cupy.int32(N)))
    difference(x, cupy.zeros(N - 1))


def raw_kernel_wrong_dtype() -> None:
    fill((4,), (256,), (cupy.zeros(N, cupy.float32), cupy.int32(N)))


def elementwise_load_past_end() -> None:
    difference(cupy.zeros(N), cupy.zeros(N))


def scatter_to_minus_one() -> None:
    at = cupy.array([3, -1, 5], cupy.int32)
    scatter(at, cupy.zeros(N))


def pointer_to_deleted_array() -> None:
    arrays = [cupy.zeros(N), cupy.zeros(N)]
    pointer = arrays[1].data.ptr
    del arrays[1]
    fill((4,), (256,), (cupy.uint64(pointer), cupy.int32(N)))


BUGS = [
    none,
    raw_kernel_wrong_dtype,
    elementwise_load_past_end,
    scatter_to_minus_one,
    pointer_to_deleted_array,
]

if __name__ == "__main__":
    bugs = {bug.__name__: bug for bug in BUGS}
    if len(sys.argv) == 1:
        print(*bugs, sep="\n")
    else:
        # CuPy has no variable of its own for this.
        if os.environ.get("PLANTED_BUGS_NO_POOL"):
            cupy.cuda.set_allocator(None)
        bugs[sys.argv[1]]()
        cupy.cuda.runtime.deviceSynchronize()
