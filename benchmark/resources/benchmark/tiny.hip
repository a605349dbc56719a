#include <hip/hip_runtime.h>

extern "C" __device__ int tiny_@UNIT@(int x) { return x * @UNIT@ + threadIdx.x; }
