#include <hip/hip_runtime.h>

struct Channel;
extern "C" __device__ void v_submit_address(Channel* channel, void* address);
extern "C" __device__ void s_submit_block_size(Channel* channel);

extern "C" __global__ void kernel(Channel* channel, int* data) {
  v_submit_address(channel, data + threadIdx.x);
  s_submit_block_size(channel);
}
