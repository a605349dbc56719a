"""Prints the symbols that calls of the bindings of names.hip reach, and the errors for names that reach none."""

import re
import sys

import demo_triton as lib
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def areas(p: tl.tensor) -> None:
    tl.store(p, lib.geo_area(2.0) + lib._ZN3geo4areaEf(side=2.0) + lib.geo_area(2))


@triton.jit
def rivals(p: tl.tensor) -> None:
    tl.store(p, lib.geo_size() + lib.del_() + lib.del__())


@triton.jit
def unusual(p: tl.tensor) -> None:
    reserved = lib.__debug___(__debug___=1, _generator_=2) + lib.__getattr___()
    tl.store(p, reserved + lib.größe(ö=1, ä=2) + lib.geo_höhe(ä=3) + lib.geo_नाम())


@triton.jit
def members(p: tl.tensor) -> None:
    lib.Box_Box(p, 1)
    lib.Box_Box(p, 1.5)
    lib.Box_destroy_Box(p)
    tl.store(p, lib.Box_operator_int(p) + lib.Bag_operator_int(p) + lib.Box_operator(p, 2) + lib.second_name(x=1))


def unescaped(symbol: str) -> bytes:
    return re.sub(rb"\\(..)", lambda escape: bytes([int(escape[1], 16)]), symbol.encode())


for kernel in areas, rivals, unusual, members:
    stages = triton.compile(
        ASTSource(kernel, {"p": "*i32"}),
        target=GPUTarget("hip", "gfx942", 64),
        options={"extern_libs": lib.extern_libs("gfx942")},
    ).asm
    # LLVM does not inline through an alias, and the function behind second_name is no export.
    assert stages["amdgcn"].count("s_swappc") == (kernel is members), stages["amdgcn"]
    assert ("\n_ZL10first_namei:" in stages["amdgcn"]) == (kernel is members), stages["amdgcn"]
    sys.stdout.buffer.write(unescaped(" ".join(re.findall('symbol = "(.*?)"', stages["ttir"])) + "\n"))

for name in "a_b_c", "Bag_operator":
    try:
        getattr(lib, name)
    except AttributeError as error:
        print(error)
print(*lib.UNCALLABLE)
