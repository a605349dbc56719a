// Tone curves. Each takes and gives a brightness, where 1 is white.
#ifndef TONES_H
#define TONES_H

// HIP must be told that these are device functions with C's names.
#ifdef __HIP__
#define TONES_API extern "C" __attribute__((device))
#else
#define TONES_API
#endif

// Brightens by a number of stops, and rolls off toward white.
TONES_API float tones_expose(float linear, float stops);

// Encodes a linear brightness as sRGB.
TONES_API float tones_srgb(float linear);

#endif
