// Calls every export. Each block works on one tile, in place.
#include <tile/tile.h>

static __device__ size_t tile_start() { return size_t(blockIdx.x) * TILE_ITEMS; }

static __device__ size_t item_index(unsigned i) {
  return tile_start() + threadIdx.x * TILE_ITEMS_PER_THREAD + i;
}

// Moves a tile's distinct keys to its front, in order, and counts them.
extern "C" __global__ __launch_bounds__(TILE_THREADS) void distinct(unsigned* tiles,
                                                                    unsigned* counts) {
  __shared__ TileScratch scratch;
  TileItems<unsigned> keys;
  for (unsigned i = 0; i < TILE_ITEMS_PER_THREAD; ++i) keys[i] = tiles[item_index(i)];

  tile_sort_u32(scratch, keys);
  const unsigned count = tile_unique_u32(scratch, keys, tiles + tile_start());
  if (threadIdx.x == 0) counts[blockIdx.x] = count;
}

// Orders jobs by priority, and replaces each one's duration with the time at which it starts.
extern "C" __global__ __launch_bounds__(TILE_THREADS) void schedule(float* priorities,
                                                                    unsigned* durations) {
  __shared__ TileScratch scratch;
  TileItems<float> keys;
  TileItems<unsigned> times;
  for (unsigned i = 0; i < TILE_ITEMS_PER_THREAD; ++i) {
    keys[i] = priorities[item_index(i)];
    times[i] = durations[item_index(i)];
  }

  tile_sort_pairs_descending_f32(scratch, keys, times);
  tile_exclusive_sum_u32(scratch, times);

  for (unsigned i = 0; i < TILE_ITEMS_PER_THREAD; ++i) {
    priorities[item_index(i)] = keys[i];
    durations[item_index(i)] = times[i];
  }
}
