#include "batch.h"

#include "support.h"

namespace shmem {

__device__ std::uint64_t lanesWithSamePe(int pe) {
  std::uint64_t lanes = 0;
  for (int lane = 0; lane < warpSize; ++lane) lanes |= std::uint64_t{__shfl(pe, lane) == pe} << lane;
  return lanes & __ballot(1);
}

__device__ bool continuesLaneBelow(const char* address, std::size_t bytes) {
  const auto start = reinterpret_cast<unsigned long long>(address);
  return __shfl_up(start + bytes, 1) == start && !leadsWave();
}

}  // namespace shmem
