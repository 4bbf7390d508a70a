"""Under `cukit run --guard`, makes each array of CuPy an allocation of its own.

CuPy has no variable for that. Python runs this file as it starts, and this runs the one that it hides.
"""

# It loads nothing that Python has not loaded by now.
import os
import sys


def guard_arrays(cupy: "Any") -> None:
    import atexit

    def allocate(size: int) -> object:
        stream = cupy.cuda.get_current_stream()
        # A graph uses its temporaries long after they are freed, which only the pool allows.
        if stream.ptr and stream.is_capturing():
            return cupy.get_default_memory_pool().malloc(size)
        # Stream-ordered memory would be faster, but CuPy's peer access and IPC do not reach that.
        return cupy.cuda.MemoryPointer(cupy.cuda.Memory(size), 0)

    def warn_if_replaced() -> None:
        if cupy.cuda.get_allocator() is not allocate:
            message = (
                "the program chose CuPy's allocator. If that is a pool, --guard missed its arrays"
            )
            sys.stderr.write("cukit: warning: " + message + "\n")

    cupy.cuda.set_allocator(allocate)
    atexit.register(warn_if_replaced)


class CupyFinder:
    """Leaves the finding to the others, and only follows the loading."""

    is_cukits = True

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name != "cupy":
            return None
        others = (
            it for it in sys.meta_path if hasattr(it, "find_spec") and not hasattr(it, "is_cukits")
        )
        spec = next(filter(None, (it.find_spec(name, path, target) for it in others)), None)
        loader: Any = spec and spec.loader
        if loader:
            load = loader.exec_module

            def load_and_guard(module: "Any") -> None:
                load(module)
                if module.__name__ == name:
                    guard_arrays(module)

            loader.exec_module = load_and_guard
        return spec


def run_the_hidden_file() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", this)


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

sys.meta_path.insert(0, CupyFinder())
run_the_hidden_file()
