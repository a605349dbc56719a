// erfcf, expf and log1pf come from ocml, ROCm's math library. The build copies in what they need.
#include <wave/wave.h>

// For negative x, the textbook 1 + erf(x / sqrt(2)) cancels to nothing and erfc keeps its digits.
__device__ float wave_gelu(float x) {
  constexpr float sqrt_half = 0.70710678f;
  return 0.5f * x * erfcf(-x * sqrt_half);
}

__device__ float wave_silu(float x) { return x / (1.0f + expf(-x)); }

// Rearranged so that the exponent is never positive.
__device__ float wave_softplus(float x) { return fmaxf(x, 0.0f) + log1pf(expf(-fabsf(x))); }
