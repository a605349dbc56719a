"""Compiles a Triton kernel that calls the library, for each of its GPUs. This needs no GPU.

    mvn package && pip install target/rocm-bitcode/python && python kernel.py

On a GPU, launch it as: shares[grid](values, negatives, SIZE=256, extern_libs=lanes_triton.extern_libs())
"""

from pathlib import Path

import lanes_triton
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def shares(values: tl.tensor, negatives: tl.tensor, SIZE: tl.constexpr) -> None:
    """Divides each value by the sum of its wave's, and counts the negative ones."""
    places = values + tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    x = tl.load(places)
    lanes_triton.count_if(negatives, x < 0)
    tl.store(places, x / lanes_triton.lanes_sum(x))


def main() -> None:
    source = ASTSource(shares, {"values": "*fp32", "negatives": "*u32", "SIZE": "constexpr"}, {"SIZE": 256})
    for gpu in lanes_triton.TARGETS:
        target = GPUTarget("hip", gpu, 64 if gpu.startswith("gfx9") else 32)
        options = {"extern_libs": lanes_triton.extern_libs(gpu), "num_warps": 256 // target.warp_size}
        file = Path(__file__).parent / "target" / f"shares_{gpu}.hsaco"
        file.write_bytes(triton.compile(source, target=target, options=options).asm["hsaco"])
        print(file)


if __name__ == "__main__":
    main()
