#include "algorithms.h"

__device__ void tile_sort_u32(TileScratch& scratch, TileItems<unsigned>& keys) {
  using Sort = rocprim::block_radix_sort<unsigned, TILE_THREADS, TILE_ITEMS_PER_THREAD>;

  Sort().sort(keys, storage_for<Sort>(scratch));
  __syncthreads();  // The next call reuses the scratch.
}

__device__ void tile_sort_pairs_descending_f32(TileScratch& scratch, TileItems<float>& keys,
                                               TileItems<unsigned>& values) {
  using Sort = rocprim::block_radix_sort<float, TILE_THREADS, TILE_ITEMS_PER_THREAD, unsigned>;

  Sort().sort_desc(keys, values, storage_for<Sort>(scratch));
  __syncthreads();  // The next call reuses the scratch.
}
