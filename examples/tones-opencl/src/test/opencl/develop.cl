#include <tones.h>

kernel void develop(global float* pixels, float stops) {
  size_t i = get_global_id(0);
  pixels[i] = tones_srgb(tones_expose(pixels[i], stops));
}
