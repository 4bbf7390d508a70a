#!/usr/bin/env python3
"""Planted memory bugs in a PyTorch extension. The argument names one.

With no argument, it builds the extension in the working folder, and lists the bugs.
"""

import sys
from pathlib import Path

import torch

N = 1000

ops = torch.ops.planted


def build() -> None:
    from torch.utils.cpp_extension import load

    load(
        "planted",
        [str(Path(__file__).with_name(name)) for name in ("extension_ops.cpp", "extension.cu")],
        extra_cflags=["-g1"],
        extra_cuda_cflags=["-arch=native", "-lineinfo", "-g"],
        build_directory=str(Path.cwd()),
        is_python_module=False,
    )


def zeros(*shape: int) -> torch.Tensor:
    return torch.zeros(shape, device="cuda")


def none() -> None:
    x = zeros(N + 1)
    ops.add_one(x)
    ops.take(zeros(2), x, torch.tensor([0, N], device="cuda"))


def expanded_tensor() -> None:
    ops.add_one(zeros(100).expand(10, 100))


def half_taken_for_float() -> None:
    ops.add_one(torch.zeros(N, dtype=torch.half, device="cuda"))


def ignored_label_as_index() -> None:
    ops.take(zeros(3), zeros(N), torch.tensor([3, -100, 5], device="cuda"))


def pointer_kept_after_delete() -> None:
    tensors = [zeros(N), zeros(N)]
    ops.remember(tensors[1])
    tensors.pop()
    tensors.append(zeros(N))
    ops.add_one_to_remembered()


BUGS = [
    none,
    expanded_tensor,
    half_taken_for_float,
    ignored_label_as_index,
    pointer_kept_after_delete,
]

if __name__ == "__main__":
    bugs = {bug.__name__: bug for bug in BUGS}
    if len(sys.argv) == 1:
        build()
        print(*bugs, sep="\n")
    else:
        torch.ops.load_library("planted.so")
        bugs[sys.argv[1]]()
        torch.cuda.synchronize()
