// The library that the programs call. With BUGGY, its last three functions have a mistake each.
#include <hip/hip_runtime.h>

#include <cassert>

#ifndef BUGGY
#define BUGGY 0
#endif

extern "C" {

__device__ int library_wave_size() {
#ifdef __GFX9__
  return 64;
#else
  return 32;
#endif
}

__device__ void library_asserts(int x) { assert(x != 6); }

__device__ int rank_among_odd(int i) {
  const unsigned long long lower = BUGGY ? (1u << __lane_id() % 32) - 1 : (1ull << __lane_id()) - 1;
  return __popcll(__ballot(i % 2) & lower);
}

__device__ int broadcast(int* slot, int value) {
  if (threadIdx.x == 0) *slot = value;
  if (!BUGGY) __syncthreads();
  return *static_cast<volatile int*>(slot);
}

__device__ int wave_total(int value) {
  for (int distance = (BUGGY ? 64 : warpSize) / 2; distance; distance /= 2) value += __shfl_xor(value, distance);
  return value;
}
}
