// Checks the value of the export.
#include <hip/hip_runtime.h>

#include <cstdio>

extern "C" __device__ float saxpy(float a, float x, float y);

__managed__ float result;

__global__ void call_every_export() { result = saxpy(2, 3, 4); }

int main() {
  call_every_export<<<1, 1>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::printf("2 * 3 + 4 = %g\n", result);
  return result != 10;
}
