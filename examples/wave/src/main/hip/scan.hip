#include <wave/wave.h>

#include "collectives.h"

using namespace wave;

__device__ unsigned wave_inclusive_sum_u32(unsigned value) { return inclusive_scan(value, Sum{}); }
__device__ float wave_inclusive_sum_f32(float value) { return inclusive_scan(value, Sum{}); }

__device__ unsigned wave_block_inclusive_sum_u32(WaveScratch& scratch, unsigned value) {
  return block_inclusive_scan(scratch, value, Sum{});
}

__device__ float wave_block_inclusive_sum_f32(WaveScratch& scratch, float value) {
  return block_inclusive_scan(scratch, value, Sum{});
}

// Taking a thread's own value back out is exact for unsigned integers, even after the sum wraps.

__device__ unsigned wave_exclusive_sum_u32(unsigned value) {
  return wave_inclusive_sum_u32(value) - value;
}

__device__ unsigned wave_block_exclusive_sum_u32(WaveScratch& scratch, unsigned value) {
  return wave_block_inclusive_sum_u32(scratch, value) - value;
}
