#include <ring/ring.h>

#include <cstdio>

__device__ unsigned place = RING_SIZE - 1;

extern "C" __global__ void advance() { place = ring_next(place); }

int main() {
  advance<<<1, 1>>>();
  unsigned next;
  if (hipMemcpyFromSymbol(&next, HIP_SYMBOL(place), sizeof next) != hipSuccess) return 1;
  std::printf("After the last place comes %u\n", next);
}
