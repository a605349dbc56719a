#include <hip/hip_runtime.h>

__global__ void saxpy(float a, const float* x, float* y) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = a * x[i] + y[i];
}

int main() {
  constexpr int count = 1 << 20;
  float *x, *y;
  if (hipMallocManaged(&x, count * sizeof *x) || hipMallocManaged(&y, count * sizeof *y)) return 1;
  for (int i = 0; i < count; i++) x[i] = y[i] = i;
  saxpy<<<count / 256, 256>>>(2, x, y);
  if (hipDeviceSynchronize()) return 1;
  for (int i = 0; i < count; i++) {
    if (y[i] != 3.0f * i) return 1;
  }
  return hipFree(x) || hipFree(y);
}
