#include "direct.h"
#include "direct_templates.h"

#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cstdlib>

#include "config.h"
#include "startup.h"

namespace shmem {

__device__ void Direct::moveInThread(void* to, const void* from, std::size_t bytes) {
  copy<kThread>(static_cast<char*>(to), static_cast<const char*>(from), bytes);
}

__device__ void Direct::moveInWave(void* to, const void* from, std::size_t bytes) {
  copy<kWave>(static_cast<char*>(to), static_cast<const char*>(from), bytes);
  converge<kWave>();
}

__device__ void Direct::moveInGroup(void* to, const void* from, std::size_t bytes) {
  copy<kGroup>(static_cast<char*>(to), static_cast<const char*>(from), bytes);
  converge<kGroup>();
}

__device__ void Direct::notify(std::uint64_t* flag, std::uint64_t value, int how, int pe) {
  fence();
  switch (how) {
    case kSum: atomicFetch<kSum>(flag, value, pe); break;
    case kReplace: atomicFetch<kReplace>(flag, value, pe); break;
    default: break;
  }
}

}  // namespace shmem
