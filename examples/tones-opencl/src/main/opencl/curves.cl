#include <tones.h>

float tones_expose(float linear, float stops) { return 1.0f - exp(-linear * exp2(stops)); }

float tones_srgb(float linear) {
  float x = clamp(linear, 0.0f, 1.0f);
  return x <= 0.0031308f ? 12.92f * x : 1.055f * powr(x, 1.0f / 2.4f) - 0.055f;
}
