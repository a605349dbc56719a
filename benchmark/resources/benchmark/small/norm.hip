#include <cstddef>
#include <cstdint>

#include "wave/lanes.h"

static constexpr float kSeed = @SEED@;

extern "C" __device__ float wave_dot_@UNIT@(const float* a, const float* b, std::size_t count) {
  float partial = 0;
  for (std::size_t i = wave::lane(); i < count; i += warpSize) partial = fmaf(a[i], b[i], partial);
  return wave::sum(partial) * kSeed;
}

extern "C" __device__ float wave_normalize_@UNIT@(float x) {
  const float centred = x - wave::sum(x) / warpSize;
  return centred * rsqrtf(wave::sum(centred * centred) / warpSize + 1.0f / kSeed);
}

extern "C" __device__ double wave_distance_@UNIT@(double x, double y) {
  return sqrt(wave::sum((x - y) * (x - y)) + kSeed);
}
