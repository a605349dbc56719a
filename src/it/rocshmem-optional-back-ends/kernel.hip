#include <hip/hip_runtime.h>

extern "C" __device__ void rocshmem_put(int* to, int value);

extern "C" __global__ void kernel(int* to) { rocshmem_put(to, 1); }
