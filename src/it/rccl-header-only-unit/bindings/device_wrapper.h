#pragma once

struct Window;

extern "C" __device__ void* rcclPeerPointer(const Window* window, int peer, unsigned long offset);
extern "C" __device__ int rcclThreadRank();
extern "C" __device__ int rcclBarrierArrive(int* counter);
