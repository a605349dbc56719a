#include <wave/wave.h>

#include <cstdio>

__device__ unsigned total;

extern "C" __global__ void add_lanes() { total = wave_reduce_sum_u32(threadIdx.x); }

int main() {
  add_lanes<<<1, 32>>>();
  unsigned sum;
  const hipError_t status = hipMemcpyFromSymbol(&sum, HIP_SYMBOL(total), sizeof sum);
  if (status != hipSuccess) {
    std::fprintf(stderr, "%s\n", hipGetErrorString(status));
    return 1;
  }
  std::printf("0 + 1 + ... + 31 = %u\n", sum);
}
