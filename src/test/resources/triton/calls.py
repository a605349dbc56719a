"""Calls the bindings of library.hip, well and badly. Takes the MARK that the library was built with."""

import sys
from collections.abc import Callable
from typing import Any

import demo_triton as lib
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def marks(p: tl.tensor) -> None:
    tl.store(p.to(tl.pointer_type(tl.uint32)), lib.marker())


@triton.jit
def everything(p: tl.tensor) -> None:
    i = tl.arange(0, 256)
    x = tl.load(p + i)
    tl.static_assert(lib.marker().dtype == tl.uint32)
    lib.put(p, lib.next(p + i), i)
    y = lib.scale(x, 2) + lib.scale(0.5, x.to(tl.float64)) + lib.math_pick(x) + lib.math_twice_float(x)
    y += lib.math_pick(i) + lib.from_(7) + lib._ZN4math4pickEx(i) + lib.small(-1, i.to(tl.uint8), 1, x > 0)
    y += lib.halves(x.to(tl.float16), x.to(tl.bfloat16), 1.5) + lib.handle(lib.handle(p, None), p)
    tl.store(p + i, y)
    tl.store(p + 256 + i[:, None] * 2 + tl.arange(0, 2), lib.scale(x[:, None], tl.arange(0, 2).to(tl.float64)))


@triton.jit
def mistaken(p: tl.tensor, which: tl.constexpr) -> None:
    x = tl.load(p)
    if which == 0:
        lib.scale(x.to(tl.int32), 1.0)
    elif which == 1:
        lib.put(p.to(tl.pointer_type(tl.float16)), p, 0)
    elif which == 2:
        lib.scale(x)
    elif which == 3:
        lib.small(300, 0, 1, True)
    elif which == 4:
        lib.math_pick(x.to(tl.int64))
    elif which == 5:
        lib.math_pick(p)
    elif which == 6:
        lib.next(tl.make_block_ptr(p, (8,), (1,), (0,), (8,), (0,)))
    else:
        lib.halves(1e10, 0, 0)


def compiled(kernel: Any, gpu: str, libraries: dict[str, str] | None = None, **constants: int) -> str:
    source = ASTSource(kernel, {"p": "*fp32"} | dict.fromkeys(constants, "constexpr"), constants)
    target = GPUTarget("hip", gpu, 64 if gpu == "gfx942" else 32)
    options = {"extern_libs": lib.extern_libs(target) if libraries is None else libraries}
    return str(triton.compile(source, target=target, options=options).asm["amdgcn"])


def fails(action: Callable[[], object], *parts: str) -> None:
    try:
        action()
    except Exception as error:
        assert all(part in str(error) for part in parts), str(error)
    else:
        raise AssertionError(f"No error with {parts}")


def main(mark: int, thorough: bool) -> None:
    for gpu, lanes in ("gfx942", 64), ("gfx1100", 32):
        assert hex(mark + lanes) in compiled(marks, gpu)
    if not thorough:
        return
    for gpu in lib.TARGETS:
        code = compiled(everything, gpu)
        assert "s_swappc" not in code and "s_setpc" not in code, code
        assert all(constant in code for constant in ("0x1111", "0x3333", "0x449a5000")), code

    fails(lambda: compiled(mistaken, "gfx942", which=0), "scale(float x, double by)", "tl.float32 for x, not tl.int32")
    fails(lambda: compiled(mistaken, "gfx942", which=1), "put(", "for out, not a pointer to tl.float16")
    fails(lambda: compiled(mistaken, "gfx942", which=2), "scale() missing", "'by'")
    fails(lambda: compiled(mistaken, "gfx942", which=3), "small(", "tl.int8 for c, not 300")
    fails(lambda: compiled(mistaken, "gfx942", which=4), "several overloads", "_ZN4math4pickEl", "_ZN4math4pickEx")
    fails(lambda: compiled(mistaken, "gfx942", which=5), "int math::pick(int x)", "float math::pick(float x)")
    fails(lambda: compiled(mistaken, "gfx942", which=6), "next(", "not a block pointer")
    fails(lambda: compiled(mistaken, "gfx942", which=7), "halves(", "tl.float16 for h, not 10000000000.0")
    fails(lambda: compiled(marks, "gfx942", {}), "extern_libs=demo_triton.extern_libs('gfx942')")
    fails(lambda: compiled(marks, "gfx942", lib.extern_libs("gfx1100")), "lack the library for gfx942")
    fails(lambda: lib.extern_libs("gfx90a"), "no bitcode for gfx90a, only for gfx942, gfx1100")
    fails(lambda: lib.scael, "Did you mean 'scale'?")
    fails(lambda: lib.by_value, "takes Pair by value")
    assert lib.extern_libs(" GFX942:sramecc+:xnack-") == lib.extern_libs("gfx942")
    assert len(lib.extern_libs("gfx942") | {"": "another library"}) == 2
    print(*sorted(f"{name}: {reason}" for name, reason in lib.UNCALLABLE.items()), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]), len(sys.argv) > 2)
