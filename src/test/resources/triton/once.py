"""Prints how many atomics a thread of each kernel has, with one element for each thread and with four."""

import demo_triton as lib
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def as_row_numbers(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    rows = lib.take(p, tl.arange(0, N))
    columns = tl.arange(0, 8)[None, :]
    tl.store(q + rows[:, None] * 8 + columns, columns)


@triton.jit
def stored_and_as_offsets(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    i = tl.arange(0, N)
    taken = lib.take(p, i)
    tl.store(p + 16 + i, taken)
    tl.store(q + taken, i)


@triton.jit
def also_transposed(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    rows, columns = tl.arange(0, N // 16), tl.arange(0, 16)
    places = rows[:, None] * 16 + columns[None, :]
    taken = lib.take(p, places)
    tl.store(p + 16 + places, taken)
    tl.store(q + columns[:, None] * (N // 16) + rows[None, :], tl.trans(taken))


@triton.jit
def in_a_branch(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    i = tl.arange(0, N)
    taken = i
    if tl.program_id(0) == 3:
        taken = lib.take(p, i)
    tl.store(p + 16 + i, taken)
    tl.store(q + taken[:, None] * 8 + tl.arange(0, 8)[None, :], 1)


@triton.jit
def in_a_loop_of_dots(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    i, j = tl.arange(0, N), tl.arange(0, 16)
    halves = q.to(tl.pointer_type(tl.float16))
    total = tl.zeros((N, 16), tl.float32)
    for step in range(tl.load(p)):
        left = tl.load(halves + lib.take(p, i)[:, None] * 16 + j[None, :])
        total += tl.dot(left, tl.load(halves + step * 256 + j[:, None] * 16 + j[None, :]))
        lib.give(p, i)
    tl.store(halves + i[:, None] * 16 + j[None, :], total)


@triton.jit
def larger(a: tl.tensor, b: tl.tensor) -> tl.tensor:
    return lib.larger(a, b)


@triton.jit
def before_a_scan(p: tl.tensor, q: tl.tensor, N: tl.constexpr) -> None:
    i = tl.arange(0, N)
    taken = lib.take(p, i)
    tl.store(q + i, tl.associative_scan(taken, 0, larger))
    tl.store(p + taken, tl.reduce(taken, 0, larger))


def atomics(kernel: triton.JITFunction, elements: int) -> int:
    aligned = {(pointer,): [["tt.divisibility", 16]] for pointer in (0, 1)}
    compiled = triton.compile(
        ASTSource(kernel, {"p": "*i32", "q": "*i32", "N": "constexpr"}, {"N": elements}, aligned),
        target=GPUTarget("hip", "gfx942", 64),
        options={"extern_libs": lib.extern_libs("gfx942"), "num_warps": 4},
    )
    return int(compiled.asm["llir"].count(" atomicrmw "))


for kernel in as_row_numbers, stored_and_as_offsets, also_transposed, in_a_branch, in_a_loop_of_dots, before_a_scan:
    print(kernel.__name__, atomics(kernel, 256), atomics(kernel, 1024))
