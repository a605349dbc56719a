#pragma once
#include <hip/hip_runtime.h>

struct Channel {
  unsigned next;
  unsigned long messages[256];
};

__device__ inline unsigned reserve(Channel* channel) { return atomicAdd(&channel->next, 1u) % 256; }

extern "C" __attribute__((used)) __device__ inline void v_submit_address(Channel* channel, void* address) {
  channel->messages[reserve(channel)] = reinterpret_cast<unsigned long>(address);
}

extern "C" __attribute__((used)) __device__ inline void s_submit_block_size(Channel* channel) {
  channel->messages[reserve(channel)] = blockDim.x;
}
