// Instantiates enough of rocPRIM to give the reader of IR a wide range of syntax.
#include <hip/hip_runtime.h>

#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_scan.hpp>

__device__ unsigned total;

__global__ void sort_and_scan(float* keys, int* sums) {
  float own[2] = {keys[2 * threadIdx.x], keys[2 * threadIdx.x + 1]};
  rocprim::block_radix_sort<float, 128, 2>().sort(own);
  keys[2 * threadIdx.x] = own[0];
  keys[2 * threadIdx.x + 1] = own[1];
  rocprim::block_scan<int, 128>().inclusive_scan(sums[threadIdx.x], sums[threadIdx.x]);
  atomicAdd(&total, 1u);
}
