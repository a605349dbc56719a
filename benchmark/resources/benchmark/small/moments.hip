#include "wave/lanes.h"

#include <hip/hip_cooperative_groups.h>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>

// rocPRIM builds its own storage types from one that it has deprecated.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

namespace cg = cooperative_groups;

static constexpr float kSeed = @SEED@;

extern "C" __device__ float wave_energy_@UNIT@(const float* values, int count) {
  using Reduce = rocprim::block_reduce<float, 256>;
  __shared__ Reduce::storage_type storage;
  const cg::thread_block block = cg::this_thread_block();
  float partial = 0;
  for (int i = block.thread_rank(); i < count; i += block.size()) partial += values[i] * values[i];
  Reduce().reduce(partial, partial, storage);
  return partial / kSeed;
}

extern "C" __device__ float wave_running_@UNIT@(float value) {
  using Scan = rocprim::warp_scan<float, 32>;
  __shared__ Scan::storage_type storage[8];
  Scan().inclusive_scan(value * kSeed, value, storage[threadIdx.x / 32]);
  return value;
}

extern "C" __device__ float wave_spread_@UNIT@(float value) {
  const cg::coalesced_group active = cg::coalesced_threads();
  return wave::sum(value - active.shfl(value, 0)) / (active.size() + kSeed);
}
