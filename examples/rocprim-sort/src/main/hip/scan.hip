#include "algorithms.h"

__device__ unsigned tile_exclusive_sum_u32(TileScratch& scratch, TileItems<unsigned>& items) {
  using Scan = rocprim::block_scan<unsigned, TILE_THREADS>;

  unsigned total;
  Scan().exclusive_scan(items, items, 0u, total, storage_for<Scan>(scratch));
  __syncthreads();  // The next call reuses the scratch.
  return total;
}
