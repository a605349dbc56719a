#include "context.h"

__device__ int thread_rank();

extern "C" __device__ void rocshmem_put(int* to, int value) { to[thread_rank()] = value; }
