#include "context.h"

__device__ int thread_rank() { return blockIdx.x * blockDim.x + threadIdx.x; }
