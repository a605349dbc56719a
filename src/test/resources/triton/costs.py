"""Writes one kernel as ours.hsaco, through the bindings, and as plain.hsaco, with the bitcode file that it is given."""

import sys
from pathlib import Path
from typing import Any

import demo_triton as lib
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language import core


@core.extern
def measure(side: tl.tensor, _semantic: Any = None) -> Any:
    return core.extern_elementwise("", "", [side], {(tl.int32,): ("measure", tl.int32)}, False, _semantic=_semantic)


@triton.jit
def kernel(p: tl.tensor, bindings: tl.constexpr) -> None:
    places = p + tl.arange(0, 256)
    if bindings:
        tl.store(places, lib.measure(tl.load(places)))
    else:
        tl.store(places, measure(tl.load(places)))


target = GPUTarget("hip", "gfx90a", 64)
for name, libraries in {"ours": lib.extern_libs(target), "plain": {"measure": sys.argv[1]}}.items():
    source = ASTSource(kernel, {"p": "*i32", "bindings": "constexpr"}, {"bindings": name == "ours"})
    compiled = triton.compile(source, target=target, options={"extern_libs": libraries})
    Path(f"{name}.hsaco").write_bytes(compiled.asm["hsaco"])
