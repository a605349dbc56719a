// Checks the values of every export.
#include <hip/hip_runtime.h>

#include <cstdio>

namespace lanes {
__device__ float sum(float value);
}
extern "C" __device__ void count_if(unsigned* counter, bool condition);

__managed__ float mean;
__managed__ unsigned thirds;

__global__ void call_every_export() {
  mean = lanes::sum(threadIdx.x % 2) / warpSize;
  count_if(&thirds, threadIdx.x % 3 == 0);
}

int main() {
  call_every_export<<<1, 192>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::printf("The mean is %g, and %u threads are counted\n", mean, thirds);
  return mean != 0.5f || thirds != 64;
}
