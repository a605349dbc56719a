// The algorithms behind the exported functions, for any 32-bit type and associative operation.
#pragma once

#include <wave/wave.h>

namespace wave {

struct Sum {
  template <typename T>
  __device__ T operator()(T a, T b) const { return a + b; }
};

struct Min {
  __device__ float operator()(float a, float b) const { return fminf(a, b); }
};

struct Max {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

__device__ inline unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }

// This thread's place in its block. The hardware fills waves in this order.
__device__ inline unsigned thread_rank() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ inline unsigned lane_rank() { return thread_rank() % warpSize; }

__device__ inline unsigned wave_rank() { return thread_rank() / warpSize; }

__device__ inline unsigned wave_count() { return (block_size() + warpSize - 1) / warpSize; }

// The highest lane of this wave that has a thread.
__device__ inline unsigned last_lane() {
  return wave_rank() + 1 < wave_count() ? warpSize - 1 : (block_size() - 1) % warpSize;
}

// Each step doubles the run of lanes that a value covers. Values only come from lower lanes, so
// the empty end of a partly filled wave is never read.
template <typename T, typename Op>
__device__ T inclusive_scan(T value, Op op) {
  const unsigned lane = lane_rank();
  for (unsigned distance = 1; distance < unsigned(warpSize); distance *= 2) {
    const T lower = __shfl_up(value, distance);
    if (lane >= distance) value = op(lower, value);
  }
  return value;
}

// The usual butterfly exchange would save one shuffle, but it reads lanes that may have no thread.
template <typename T, typename Op>
__device__ T reduce(T value, Op op) {
  return __shfl(inclusive_scan(value, op), last_lane());
}

// Given each thread's scan within its wave, combines the totals of the block's first `count`
// waves, or of the first wave if `count` is 0. With so few waves, a loop in every thread saves the
// barrier that a second scan would need.
//
// The scratch is the caller's because only a kernel can allocate shared memory: LLVM warns of a
// function with a __shared__ variable that is linked in and that no kernel calls.
template <typename T, typename Op>
__device__ T combine_waves(WaveScratch& scratch, T scanned, unsigned count, Op op) {
  const auto total = [&](unsigned i) { return __builtin_bit_cast(T, scratch.slots[i]); };

  if (lane_rank() == last_lane()) {
    scratch.slots[wave_rank()] = __builtin_bit_cast(unsigned, scanned);
  }
  __syncthreads();
  T result = total(0);
  for (unsigned i = 1; i < count; ++i) result = op(result, total(i));
  __syncthreads();  // The next call overwrites the slots.
  return result;
}

template <typename T, typename Op>
__device__ T block_inclusive_scan(WaveScratch& scratch, T value, Op op) {
  const T scanned = inclusive_scan(value, op);
  const T earlier_waves = combine_waves(scratch, scanned, wave_rank(), op);
  return wave_rank() == 0 ? scanned : op(earlier_waves, scanned);
}

template <typename T, typename Op>
__device__ T block_reduce(WaveScratch& scratch, T value, Op op) {
  return combine_waves(scratch, inclusive_scan(value, op), wave_count(), op);
}

}  // namespace wave
