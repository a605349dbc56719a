"""Reads and writes variables of compiled kernels, well and badly. Takes the path of the stand-in for HIP's runtime."""

import ctypes
import re
import struct
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import demo_triton as lib
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

TARGET = GPUTarget("hip", "gfx942", 64)
HIP = ctypes.CDLL(sys.argv[1])


@triton.jit
def weighs(p: tl.tensor) -> None:
    tl.store(p, lib.weigh())


@triton.jit
def empty(p: tl.tensor) -> None:
    tl.store(p, 0)


def compiled(kernel: Any, libraries: dict[str, str]) -> Any:
    return triton.compile(ASTSource(kernel, {"p": "*i64"}), target=TARGET, options={"extern_libs": libraries})


def load_binary(name: str, image: bytes, shared: int, device: int) -> tuple[int | None, ...]:
    module = ctypes.c_void_p()
    HIP.hipModuleLoadData(ctypes.byref(module), image)
    return module.value, 0, 0, 0, 1024


def show_error(action: Callable[[], object]) -> None:
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error.args[0])
    assert HIP.hipGetLastError() == 0


# Triton's own driver needs PyTorch and a GPU.
triton.knobs.amd.libhip_path = sys.argv[1]
triton.runtime.driver.set_active(
    SimpleNamespace(
        get_current_device=lambda: 0,
        get_current_target=lambda: TARGET,
        launcher_cls=lambda source, metadata: None,
        utils=SimpleNamespace(load_binary=load_binary, get_device_properties=lambda device: {"max_shared_mem": 65536}),
    )
)

first, second = (compiled(weighs, lib.extern_libs()) for _ in range(2))
context, calls, shared = (lib.VARIABLES[name] for name in ("net::context", "calls", "shared"))
assert lib.VARIABLES["_ZN3net7contextE"] is context
for variable in context, calls, shared:
    # A variable that had been folded to its initial value would not be loaded.
    assert re.search(rf"= load .*@{variable.symbol}\b", first.asm["llir"]), first.asm["llir"]

print(*sorted(lib.VARIABLES))
print("initial", struct.unpack("qq", context.read(first)), struct.unpack("i", calls.read(first)))
assert shared.read(first) == struct.pack("i", 3)
context.write(first, struct.pack("qq", 3, 8))
calls.write(first, ctypes.c_int(7))
print("written", struct.unpack("qq", context.read(first)), struct.unpack("i", calls.read(first)))
print("in another kernel", struct.unpack("qq", context.read(second)))

show_error(lambda: context.write(first, ctypes.c_int(1)))
show_error(lambda: calls.write(first, 4))
show_error(lambda: calls.read(weighs))
show_error(lambda: lib.VARIABLES["context"])
show_error(lambda: lib.VARIABLES["secret"])
show_error(lambda: calls.read(compiled(empty, {})))
show_error(lambda: lib.VARIABLES["radeon"].read(first))
ctypes.c_int.in_dll(HIP, "synchronize_result").value = 719
show_error(lambda: calls.read(first))
