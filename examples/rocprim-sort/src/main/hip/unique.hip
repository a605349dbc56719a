#include "algorithms.h"

// Flags the key that starts each run. The number of flags before a key is then its place in `out`.
__device__ unsigned tile_unique_u32(TileScratch& scratch, const TileItems<unsigned>& keys,
                                    unsigned* out) {
  using Runs = rocprim::block_discontinuity<unsigned, TILE_THREADS>;

  TileItems<bool> starts_run;
  Runs().flag_heads(starts_run, keys, rocprim::not_equal_to<unsigned>(),
                    storage_for<Runs>(scratch));
  __syncthreads();  // The scan reuses the scratch.

  TileItems<unsigned> places;
  for (unsigned i = 0; i < TILE_ITEMS_PER_THREAD; ++i) places[i] = starts_run[i];
  const unsigned count = tile_exclusive_sum_u32(scratch, places);

  for (unsigned i = 0; i < TILE_ITEMS_PER_THREAD; ++i) {
    if (starts_run[i]) out[places[i]] = keys[i];
  }
  return count;
}
