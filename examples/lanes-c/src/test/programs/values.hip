// This program is HIP, so it needs ROCm. Without one, add -Drocm.skipSuites=programs.
#include <hip/hip_runtime.h>
#include <lanes.h>

#include <cstdio>

__managed__ int sums[64];
__managed__ int scans[64];

__global__ void run() {
  sums[threadIdx.x] = lanes_sum(threadIdx.x + 1);
  scans[threadIdx.x] = lanes_scan(threadIdx.x + 1);
}

int main() {
  hipDeviceProp_t gpu;
  if (hipGetDeviceProperties(&gpu, 0) != hipSuccess) return 1;
  const int lanes = gpu.warpSize;
  run<<<1, lanes>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  int wrong = 0;
  for (int n = 1; n <= lanes; n++) {
    wrong += sums[n - 1] != lanes * (lanes + 1) / 2;
    wrong += scans[n - 1] != n * (n + 1) / 2;
  }
  std::printf("%d wrong values with waves of %d\n", wrong, lanes);
  return wrong != 0;
}
