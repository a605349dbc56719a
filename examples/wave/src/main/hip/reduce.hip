#include <wave/wave.h>

#include "collectives.h"

using namespace wave;

__device__ unsigned wave_reduce_sum_u32(unsigned value) { return reduce(value, Sum{}); }
__device__ float wave_reduce_sum_f32(float value) { return reduce(value, Sum{}); }
__device__ float wave_reduce_min_f32(float value) { return reduce(value, Min{}); }
__device__ float wave_reduce_max_f32(float value) { return reduce(value, Max{}); }

__device__ unsigned wave_block_reduce_sum_u32(WaveScratch& scratch, unsigned value) {
  return block_reduce(scratch, value, Sum{});
}

__device__ float wave_block_reduce_sum_f32(WaveScratch& scratch, float value) {
  return block_reduce(scratch, value, Sum{});
}

__device__ float wave_block_reduce_min_f32(WaveScratch& scratch, float value) {
  return block_reduce(scratch, value, Min{});
}

__device__ float wave_block_reduce_max_f32(WaveScratch& scratch, float value) {
  return block_reduce(scratch, value, Max{});
}
