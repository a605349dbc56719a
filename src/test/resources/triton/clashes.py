"""Prints what comes of a call of b_triton, when a kernel is also linked with a_triton or c_triton."""

import a_triton
import b_triton
import c_triton
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def kernel(p: tl.tensor, common: tl.constexpr) -> None:
    tl.store(p, b_triton.common() if common else b_triton.own())


for first, second, common in [
    (a_triton, b_triton, False),
    (a_triton, b_triton, True),
    (b_triton, a_triton, True),
    (c_triton, b_triton, False),
]:
    try:
        compiled = triton.compile(
            ASTSource(kernel, {"p": "*i32", "common": "constexpr"}, {"common": common}),
            target=GPUTarget("hip", "gfx942", 64),
            options={"extern_libs": first.extern_libs("gfx942") | second.extern_libs("gfx942")},
        )
        print(*(mark for mark in ("0x1111", "0x2222", "0x3333") if mark in compiled.asm["amdgcn"]))
    except triton.CompilationError as error:
        print(str(error).splitlines()[-1].split(",")[0])
