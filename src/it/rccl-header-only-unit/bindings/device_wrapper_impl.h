#pragma once
#include "rccl_version.h"
#include "window.h"
#include "device_wrapper.h"

#ifdef RCCL_DEVICE_API
__device__ void* rcclPeerPointer(const Window* window, int peer, unsigned long offset) {
  return locate(window, peer, offset);
}
__device__ int rcclThreadRank() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int rcclBarrierArrive(int* counter) { return atomicAdd(counter, 1); }
extern "C" __device__ int rcclUnlistedVersion() { return RCCL_VERSION_CODE; }
#endif
