// The reductions called here are defined in reduce.hip. They are still inlined, because the library
// is optimized after its units are linked.
#include <wave/wave.h>

#include "collectives.h"

namespace {

// Neighbouring threads take neighbouring elements, so a wave's memory accesses coalesce.
template <typename Visit>
__device__ void for_each_index(unsigned length, Visit visit) {
  for (size_t i = wave::thread_rank(); i < length; i += wave::block_size()) visit(i);
}

__device__ float row_max(WaveScratch& scratch, const float* row, unsigned length) {
  float peak = -INFINITY;
  for_each_index(length, [&](size_t i) { peak = fmaxf(peak, row[i]); });
  return wave_block_reduce_max_f32(scratch, peak);
}

// With the row's maximum taken off, no term is above 1 and the sum cannot overflow.
__device__ float shifted_exp_sum(WaveScratch& scratch, const float* row, unsigned length,
                                 float peak) {
  float sum = 0.0f;
  for_each_index(length, [&](size_t i) { sum += expf(row[i] - peak); });
  return wave_block_reduce_sum_f32(scratch, sum);
}

}  // namespace

__device__ float wave_block_logsumexp(WaveScratch& scratch, const float* row, unsigned length) {
  const float peak = row_max(scratch, row, length);
  const float shift = isinf(peak) ? 0.0f : peak;  // Infinity minus infinity would be NaN.
  return shift + logf(shifted_exp_sum(scratch, row, length, shift));
}

__device__ void wave_block_softmax(WaveScratch& scratch, const float* row, float* out,
                                   unsigned length) {
  const float peak = row_max(scratch, row, length);
  const float scale = 1.0f / shifted_exp_sum(scratch, row, length, peak);
  for_each_index(length, [&](size_t i) { out[i] = expf(row[i] - peak) * scale; });
}

__device__ void wave_block_rms_norm(WaveScratch& scratch, const float* row, float* out,
                                    unsigned length, float epsilon) {
  float squares = 0.0f;
  for_each_index(length, [&](size_t i) { squares += row[i] * row[i]; });
  const float scale = rsqrtf(wave_block_reduce_sum_f32(scratch, squares) / length + epsilon);
  for_each_index(length, [&](size_t i) { out[i] = row[i] * scale; });
}
