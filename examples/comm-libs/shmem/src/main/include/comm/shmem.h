#pragma once

#include <comm/core.h>

extern "C" {

__device__ void shmem_put(int peer, int index, float value);
__device__ float shmem_get(int peer, int index);

#ifdef SHMEM_HAS_COLLECTIVES
__device__ float shmem_mean(int index);
#endif
}
