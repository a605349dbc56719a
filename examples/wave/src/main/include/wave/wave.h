// Reductions, scans and neural-network math for AMD GPUs, with waves of 32 or 64 lanes.
//
// A block may have any shape and any size. Its threads are ordered by x, then y, then z, and its
// last wave may be partly filled.
#pragma once

#include <hip/hip_runtime.h>

// Where a block's waves meet. A kernel declares one, `__shared__ WaveScratch scratch;`, and passes
// it to every wave_block_* call. It has a slot for each wave of the largest block.
struct WaveScratch {
  unsigned slots[1024 / 32];
};

extern "C" {

// Across a wave. Every thread of the wave must make the same call, outside divergent branches.

// Each thread gets the result, with the same bits. Min and max skip NaN, as fminf and fmaxf do.
__device__ unsigned wave_reduce_sum_u32(unsigned value);
__device__ float wave_reduce_sum_f32(float value);
__device__ float wave_reduce_min_f32(float value);
__device__ float wave_reduce_max_f32(float value);

// The sum over the threads before this one. An inclusive sum adds this thread's value too.
__device__ unsigned wave_inclusive_sum_u32(unsigned value);
__device__ unsigned wave_exclusive_sum_u32(unsigned value);
__device__ float wave_inclusive_sum_f32(float value);

// The same across a block. Every thread of the block must make the same call, as for
// __syncthreads(). Calls may follow each other with no barrier in between.

__device__ unsigned wave_block_reduce_sum_u32(WaveScratch& scratch, unsigned value);
__device__ float wave_block_reduce_sum_f32(WaveScratch& scratch, float value);
__device__ float wave_block_reduce_min_f32(WaveScratch& scratch, float value);
__device__ float wave_block_reduce_max_f32(WaveScratch& scratch, float value);

__device__ unsigned wave_block_inclusive_sum_u32(WaveScratch& scratch, unsigned value);
__device__ unsigned wave_block_exclusive_sum_u32(WaveScratch& scratch, unsigned value);
__device__ float wave_block_inclusive_sum_f32(WaveScratch& scratch, float value);

// Over a row of any length. Every thread of the block must make the same call, with the same
// arguments. Thread i reads and writes elements i, i + the block's size, and so on, so a thread
// needs __syncthreads() before it uses an element that another one wrote. `out` may be `row`.

// log(sum(exp(row))), without overflow. It is -infinity for an empty row.
__device__ float wave_block_logsumexp(WaveScratch& scratch, const float* row, unsigned length);

// exp(row) / sum(exp(row)). An element of -infinity is masked out; at least one must be finite.
__device__ void wave_block_softmax(WaveScratch& scratch, const float* row, float* out,
                                   unsigned length);

// row / sqrt(mean(row * row) + epsilon).
__device__ void wave_block_rms_norm(WaveScratch& scratch, const float* row, float* out,
                                    unsigned length, float epsilon);

// For one thread alone.

// x times the standard normal distribution function of x: the exact form, not the tanh estimate.
__device__ float wave_gelu(float x);

// x / (1 + exp(-x)).
__device__ float wave_silu(float x);

// log(1 + exp(x)), without overflow.
__device__ float wave_softplus(float x);

}  // extern "C"
