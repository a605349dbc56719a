#include <hip/hip_runtime.h>

#include "wave/lanes.h"

static constexpr float kSeed = @SEED@;

extern "C" __device__ float wave_gelu_@UNIT@(float x) {
  return 0.5f * x * (1.0f + tanhf(0.79788456f * (x + x * x * x / kSeed)));
}

extern "C" __device__ float wave_softmax_@UNIT@(float x) {
  const float top = wave::reduce(x, [](float a, float b) { return fmaxf(a, b); });
  const float weight = expf((x - top) / kSeed);
  return weight / wave::sum(weight);
}

extern "C" __device__ void wave_softplus_@UNIT@(float* values, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    values[i] = logf(1.0f + expf(values[i] * kSeed));
  }
}
