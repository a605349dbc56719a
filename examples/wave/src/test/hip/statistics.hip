// Calls every reduction and scan. Each thread takes one value and writes what its wave and its
// block know about it.
#include <wave/wave.h>

struct Statistics {
  float sum, min, max, running_sum;
  unsigned positives, positives_before, positives_so_far;
};

extern "C" __global__ void statistics(const float* values, Statistics* of_wave,
                                      Statistics* of_block) {
  __shared__ WaveScratch scratch;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const float value = values[i];
  const unsigned positive = value > 0.0f;

  of_wave[i] = {
      wave_reduce_sum_f32(value),
      wave_reduce_min_f32(value),
      wave_reduce_max_f32(value),
      wave_inclusive_sum_f32(value),
      wave_reduce_sum_u32(positive),
      wave_exclusive_sum_u32(positive),
      wave_inclusive_sum_u32(positive),
  };
  of_block[i] = {
      wave_block_reduce_sum_f32(scratch, value),
      wave_block_reduce_min_f32(scratch, value),
      wave_block_reduce_max_f32(scratch, value),
      wave_block_inclusive_sum_f32(scratch, value),
      wave_block_reduce_sum_u32(scratch, positive),
      wave_block_exclusive_sum_u32(scratch, positive),
      wave_block_inclusive_sum_u32(scratch, positive),
  };
}
