#include <hip/hip_runtime.h>

static constexpr int kSeed = @SEED@;

extern "C" __device__ int wave_scan_@UNIT@(int value) {
  const int lane = threadIdx.x % warpSize;
  for (int offset = 1; offset < warpSize; offset *= 2) {
    const int below = __shfl_up(value, offset);
    if (lane >= offset) value += below;
  }
  return value + kSeed;
}

extern "C" __device__ int wave_rank_@UNIT@(int key) {
  const unsigned long long above = __ballot(key > kSeed);
  return __popcll(above & ((1ull << (threadIdx.x % warpSize)) - 1));
}

extern "C" __device__ void wave_histogram_@UNIT@(const float* in, unsigned* bins, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    atomicAdd(&bins[static_cast<int>(floorf(fabsf(in[i]) * kSeed)) & 255], 1u);
  }
}
