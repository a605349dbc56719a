#include "support.h"

#include <cstdlib>
#include <vector>

#include "config.h"

namespace shmem {

__constant__ int clockKilohertz;

__device__ unsigned flatThread() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

__device__ unsigned groupSize() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ bool leadsGroup() { return flatThread() == 0; }

__device__ bool leadsWave() { return flatThread() % warpSize == 0; }

__device__ std::uint64_t shmem_microseconds() { return wall_clock64() * 1000 / clockKilohertz; }

__host__ std::vector<hsa_agent_t> agents() {
  std::vector<hsa_agent_t> found;
  const auto add = [](hsa_agent_t agent, void* list) {
    static_cast<std::vector<hsa_agent_t>*>(list)->push_back(agent);
    return HSA_STATUS_SUCCESS;
  };
  if (hsa_iterate_agents(add, &found) != HSA_STATUS_SUCCESS) std::abort();
  return found;
}

}  // namespace shmem
