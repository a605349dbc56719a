// Checks every export against the standard library.
#include <tile/tile.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

struct Tile {
  unsigned keys[TILE_ITEMS], distinct[TILE_ITEMS], distinct_count;
  float priorities[TILE_ITEMS];
  unsigned jobs[TILE_ITEMS], sums[TILE_ITEMS], total;
};

__device__ Tile tile;

template <typename T>
__device__ TileItems<T>& own(T* items) {
  return reinterpret_cast<TileItems<T>*>(items)[threadIdx.x];
}

__global__ __launch_bounds__(TILE_THREADS) void call_every_export() {
  __shared__ TileScratch scratch;
  tile_sort_u32(scratch, own(tile.keys));
  tile.distinct_count = tile_unique_u32(scratch, own(tile.keys), tile.distinct);
  tile_sort_pairs_descending_f32(scratch, own(tile.priorities), own(tile.jobs));
  tile.total = tile_exclusive_sum_u32(scratch, own(tile.sums));
}

template <typename T>
bool same(const char* what, const T* got, const T* expected, unsigned count = TILE_ITEMS) {
  const unsigned i = std::mismatch(got, got + count, expected).first - got;
  if (i < count) std::printf("%s: item %u is %g, and should be %g\n", what, i, double(got[i]), double(expected[i]));
  return i == count;
}

int main() {
  static Tile got, expected;
  const auto priority = [](unsigned job) { return float(job * 31 % 97) - 40.5f; };
  for (unsigned i = 0; i < TILE_ITEMS; i++) {
    expected.keys[i] = expected.sums[i] = i * 7919 % 701 * 1000;
    expected.jobs[i] = i;
    expected.priorities[i] = priority(i);
  }
  if (hipMemcpyToSymbol(HIP_SYMBOL(tile), &expected, sizeof expected) != hipSuccess) return 1;
  call_every_export<<<1, TILE_THREADS>>>();
  if (hipMemcpyFromSymbol(&got, HIP_SYMBOL(tile), sizeof got) != hipSuccess) return 1;

  std::sort(expected.keys, expected.keys + TILE_ITEMS);
  expected.distinct_count = std::unique_copy(expected.keys, expected.keys + TILE_ITEMS, expected.distinct) - expected.distinct;
  std::stable_sort(expected.jobs, expected.jobs + TILE_ITEMS, [&](unsigned a, unsigned b) { return priority(a) > priority(b); });
  std::transform(expected.jobs, expected.jobs + TILE_ITEMS, expected.priorities, priority);
  expected.total = std::accumulate(expected.sums, expected.sums + TILE_ITEMS, 0u);
  std::exclusive_scan(expected.sums, expected.sums + TILE_ITEMS, expected.sums, 0u);

  const bool right = same("tile_sort_u32", got.keys, expected.keys) &&
                     same("the result of tile_unique_u32", &got.distinct_count, &expected.distinct_count, 1) &&
                     same("tile_unique_u32", got.distinct, expected.distinct, expected.distinct_count) &&
                     same("the keys of tile_sort_pairs_descending_f32", got.priorities, expected.priorities) &&
                     same("the values of tile_sort_pairs_descending_f32", got.jobs, expected.jobs) &&
                     same("tile_exclusive_sum_u32", got.sums, expected.sums) &&
                     same("the result of tile_exclusive_sum_u32", &got.total, &expected.total, 1);
  return !right;
}
