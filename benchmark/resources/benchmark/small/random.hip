#include <cstdint>
#include <limits>

#include "wave/lanes.h"

static constexpr std::uint32_t kSeed = @SEED@;

extern "C" __device__ std::uint32_t wave_hash_@UNIT@(std::uint32_t key, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    key = (key ^ (key >> 15)) * 0x2c1b3c6du + __umulhi(key, kSeed);
  }
  return key;
}

extern "C" __device__ float wave_exponential_@UNIT@(std::uint32_t key) {
  const float range = static_cast<float>(std::numeric_limits<std::uint32_t>::max());
  return -logf((wave_hash_@UNIT@(key + blockIdx.x * blockDim.x + threadIdx.x, 3) + 1.0f) / range);
}

extern "C" __device__ std::uint32_t wave_checksum_@UNIT@(std::uint32_t word) {
  return wave::reduce(wave_hash_@UNIT@(word + wave::lane(), 2),
                      [](std::uint32_t a, std::uint32_t b) { return a ^ b; });
}
