#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>

#include <rocprim/rocprim.hpp>

// rocPRIM builds its own storage types from one that it has deprecated.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

namespace cg = cooperative_groups;

static constexpr int kSeed = @SEED@;

extern "C" __device__ int wave_sort_@UNIT@(int key) {
  key ^= kSeed;
  rocprim::warp_sort<int, 32>().sort(key);
  return key;
}

extern "C" __device__ int wave_offset_@UNIT@(int count) {
  using Scan = rocprim::block_scan<int, 256>;
  __shared__ Scan::storage_type storage;
  int offset;
  Scan().exclusive_scan(count, offset, kSeed, storage);
  cg::this_thread_block().sync();
  return offset;
}

extern "C" __device__ int wave_neighbour_@UNIT@(int value) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  return tile.shfl_down(value, 1) + tile.thread_rank() * kSeed;
}
