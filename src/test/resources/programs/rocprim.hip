// rocPRIM's sorts, scans and reductions against the standard library's.
#include <algorithm>
#include <numeric>
#include <random>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/block/block_sort.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/warp/warp_sort.hpp>
#include <vector>

#include "check.h"

constexpr int threads = 256, count = 2 * threads;
enum Operation { sort, radix_sort, scan, reduce };

// A width of 0 stands for the whole wave.
template <Operation operation, unsigned width>
__global__ __launch_bounds__(threads) void in_waves(int* values) {
  constexpr unsigned lanes = width ? width : __AMDGCN_WAVEFRONT_SIZE;
  int& value = values[blockIdx.x * threads + threadIdx.x];
  int own = value;
  if constexpr (operation == sort) {
    rocprim::warp_sort<int, lanes>().sort(own);
  } else if constexpr (operation == scan) {
    __shared__ typename rocprim::warp_scan<int, lanes>::storage_type storage[threads / lanes];
    rocprim::warp_scan<int, lanes>().inclusive_scan(own, own, storage[threadIdx.x / lanes]);
  } else {
    __shared__ typename rocprim::warp_reduce<int, lanes, true>::storage_type storage[threads / lanes];
    rocprim::warp_reduce<int, lanes, true>().reduce(own, own, storage[threadIdx.x / lanes]);
  }
  value = own;
}

template <Operation operation>
__global__ __launch_bounds__(threads) void in_blocks(int* values) {
  int& value = values[blockIdx.x * threads + threadIdx.x];
  int own[1] = {value};
  if constexpr (operation == sort) {
    rocprim::block_sort<int, threads>().sort(own[0]);
  } else if constexpr (operation == radix_sort) {
    rocprim::block_radix_sort<int, threads, 1>().sort(own);
  } else if constexpr (operation == scan) {
    rocprim::block_scan<int, threads>().inclusive_scan(own[0], own[0]);
  } else {
    __shared__ int total;
    rocprim::block_reduce<int, threads>().reduce(own[0], own[0]);
    if (threadIdx.x == 0) total = own[0];
    __syncthreads();
    own[0] = total;
  }
  value = own[0];
}

void compare(void (*kernel)(int*), Operation operation, int group) {
  static std::mt19937 random(1);
  int* values = managed<int>(count);
  std::generate_n(values, count, [] { return int(random() % 2000) - 1000; });
  std::vector<int> expected(values, values + count);
  for (auto start = expected.begin(); start != expected.end(); start += group) {
    if (operation == scan) {
      std::partial_sum(start, start + group, start);
    } else if (operation == reduce) {
      std::fill_n(start, group, std::accumulate(start, start + group, 0));
    } else {
      std::sort(start, start + group);
    }
  }
  std::printf("Operation %d in groups of %d\n", operation, group);
  kernel<<<count / threads, threads>>>(values);
  EXPECT_EACH(values, count, expected[i]);
}

template <Operation operation>
void compare_everywhere() {
  compare(in_waves<operation, 0>, operation, wave_size());
  compare(in_waves<operation, 8>, operation, 8);
  compare(in_blocks<operation>, operation, threads);
}

int main() {
  compare_everywhere<sort>();
  compare_everywhere<scan>();
  compare_everywhere<reduce>();
  compare(in_blocks<radix_sort>, radix_sort, threads);
}
