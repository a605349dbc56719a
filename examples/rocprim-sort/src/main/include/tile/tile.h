// Sorts, scans and deduplicates a tile of 1,024 items that one block holds in registers.
//
// rocPRIM's templates are instantiated once, when the library is built. A kernel that calls these
// functions needs neither rocPRIM's headers nor the time that they take to compile.
//
// The block must be TILE_THREADS x 1 x 1, and every thread must make the same call. Thread t holds
// the TILE_ITEMS_PER_THREAD items that start at t * TILE_ITEMS_PER_THREAD. Calls may follow each
// other with no barrier in between.
#pragma once

#include <hip/hip_runtime.h>

constexpr unsigned TILE_THREADS = 256;
constexpr unsigned TILE_ITEMS_PER_THREAD = 4;
constexpr unsigned TILE_ITEMS = TILE_THREADS * TILE_ITEMS_PER_THREAD;

// One thread's share of a tile.
template <typename T>
using TileItems = T[TILE_ITEMS_PER_THREAD];

// A kernel declares one, `__shared__ TileScratch scratch;`, and passes it to every call.
struct alignas(16) TileScratch {
  unsigned char bytes[16 * 1024];
};

extern "C" {

// Sorts the keys in ascending order.
__device__ void tile_sort_u32(TileScratch& scratch, TileItems<unsigned>& keys);

// Sorts the keys in descending order, each with its value. Equal keys keep their order.
__device__ void tile_sort_pairs_descending_f32(TileScratch& scratch, TileItems<float>& keys,
                                               TileItems<unsigned>& values);

// Replaces each item with the sum of those before it. Every thread gets the sum of them all.
__device__ unsigned tile_exclusive_sum_u32(TileScratch& scratch, TileItems<unsigned>& items);

// Writes the first key of each run of equal keys to `out`, which has room for TILE_ITEMS. Every
// thread gets the number written, and needs __syncthreads() before it reads `out`.
__device__ unsigned tile_unique_u32(TileScratch& scratch, const TileItems<unsigned>& keys,
                                    unsigned* out);

}  // extern "C"
