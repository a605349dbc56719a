"""Compiles kernels that call each export in the package "library" beside it. Takes a target ID and a wave size."""

from __future__ import annotations

import importlib
import sys
from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language import core

LIBRARY = importlib.import_module("library._exports").LIBRARY
EXPORTS = [export for export in LIBRARY.exports if not export.obstacle]

# LLVM's time grows faster than a kernel's size.
CALLS_IN_A_KERNEL = 32


@core.extern
def call_exports(memory: tl.tensor, first: tl.constexpr, _semantic: Any = None) -> None:
    def place(dtype: tl.dtype) -> tl.tensor:
        return _semantic.cast(memory, tl.pointer_type(dtype))

    for export in EXPORTS[first.value : first.value + CALLS_IN_A_KERNEL]:
        values = [
            tl.load(place(wanted.passed()), volatile=True, _semantic=_semantic) for wanted in export.parameters.values()
        ]
        result = export.call(values, _semantic)
        if result is not None:
            tl.store(place(result.dtype), result, _semantic=_semantic)
            tl.debug_barrier(_semantic=_semantic)


@triton.jit
def kernel(memory: tl.tensor, first: tl.constexpr) -> None:
    call_exports(memory + tl.program_id(0), first)


def main(target_id: str, wave_size: str) -> None:
    target = GPUTarget("hip", target_id.split(":")[0], int(wave_size))
    for first in range(0, max(1, len(EXPORTS)), CALLS_IN_A_KERNEL):
        source = ASTSource(kernel, {"memory": "*i64", "first": "constexpr"}, {"first": first})
        triton.compile(source, target=target, options={"extern_libs": LIBRARY.extern_libs(target_id)})


if __name__ == "__main__":
    main(*sys.argv[1:])
