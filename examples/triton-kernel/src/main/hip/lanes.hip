#include <hip/hip_runtime.h>

namespace lanes {

// The sum over the wave's lanes, of which a gfx942 has 64 and a gfx1100 has 32.
__device__ float sum(float value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_xor(value, distance);
  return value;
}

}  // namespace lanes

// Adds to a counter the number of lanes for which a condition holds, with one atomic for the wave.
extern "C" __device__ void count_if(unsigned* counter, bool condition) {
  const unsigned count = __popcll(__ballot(condition));
  if (__lane_id() == 0) atomicAdd(counter, count);
}
