"""Launches kernels through ctypes, which lets go of the GIL as frameworks do, in the way that argv[1] names.

python_lines.py finds the line of a launch by the comment that ends it. It puts `framework` and `torch` in
a folder of installed packages.
"""

import multiprocessing
import os
import sys
import threading

import framework
import torch.autograd
from framework import FAR, launch


class Model:
    def forward(self, indices):
        for index in indices:
            try:
                yield launch(
                    0,
                )
                yield launch(index)  # in the generator
            except KeyError:
                pass


def größe(index):
    # Far enough from the function's first line to need a long step in its table.
    return eval(compile("\n" * 300 + "launch(index)", "<größe ☃>", "eval"))  # evaluated


def nested():
    sum(Model().forward([1, FAR, 2]))  # the caller of the generator


def generated():
    eval("launch(FAR)")  # generated


def notebook():
    for cell, index in enumerate([0, 0, 0, FAR]):
        source = "a = 1\nb = 2\n" + "\n" * cell + "launch(index)"
        eval(compile(source, "<cell>", "exec"))  # the cell
        framework.wait()


def backward():
    launch(0)
    torch.autograd.backward(0)
    torch.autograd.backward(FAR)  # backward
    torch.autograd.backward(1)


def beside_backward():
    def other_launch():
        thread = threading.Thread(target=launch, args=(0,))
        thread.start()
        thread.join()

    launch(0)
    torch.autograd.backward(FAR, other_launch)  # backward beside another thread


def work():
    launch(FAR)  # in the worker
    framework.wait()


def worker():
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    print("step 0")
    try:
        {"unicode": lambda: größe(FAR)}.get(sys.argv[1], globals().get(sys.argv[1]))()  # top
        framework.wait()
    finally:
        print("checkpoint saved")
