#!/usr/bin/env python3
"""Planted memory bugs in Triton. The argument names one, and with none they are listed."""

# Triton gives a kernel's annotations a meaning of its own.
# mypy: allow-untyped-defs, allow-incomplete-defs, allow-untyped-decorators

import sys

import torch
import triton
import triton.language as tl

N = 1000
BLOCK = 1024


@triton.jit
def copy(out, x, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(out + i, tl.load(x + i, mask=i < n), mask=i < n)


@triton.jit
def total(out, x, BLOCK: tl.constexpr):
    tl.store(out, tl.sum(tl.load(x + tl.arange(0, BLOCK))))


@triton.jit
def fill(out, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(out + i, 7.0, mask=i <= n)


@triton.jit
def fill_rows(out, stride, width, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(out + tl.program_id(0) * stride + i, 7.0, mask=i < width)


@triton.jit
def fill_each(pointers, n, BLOCK: tl.constexpr):
    out = tl.load(pointers + tl.program_id(0)).to(tl.pointer_type(tl.float32))
    i = tl.arange(0, BLOCK)
    tl.store(out + i, 7.0, mask=i < n)


def zeros(*shape: int) -> torch.Tensor:
    return torch.zeros(shape, device="cuda")


def none() -> None:
    copy[(1,)](zeros(N + 1), zeros(N + 1), N + 1, BLOCK)


def load_without_mask() -> None:
    total[(1,)](zeros(1), zeros(N), BLOCK)


def mask_off_by_one() -> None:
    fill[(1,)](zeros(N + 1), N + 1, BLOCK)


def stride_of_other_tensor() -> None:
    x = zeros(10, 128)[:, :100]
    out = zeros(*x.shape)
    fill_rows[(len(x),)](out, x.stride(0), x.shape[1], BLOCK)


def pointer_to_deleted_tensor() -> None:
    tensors = [zeros(N), zeros(N)]
    pointers = torch.tensor([tensor.data_ptr() for tensor in tensors], device="cuda")
    del tensors[1]
    fill_each[(2,)](pointers, N, BLOCK)


BUGS = [none, load_without_mask, mask_off_by_one, stride_of_other_tensor, pointer_to_deleted_tensor]

if __name__ == "__main__":
    bugs = {bug.__name__: bug for bug in BUGS}
    if len(sys.argv) == 1:
        print(*bugs, sep="\n")
    else:
        bugs[sys.argv[1]]()
        torch.cuda.synchronize()
