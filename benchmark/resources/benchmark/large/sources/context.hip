#include "config.h"
#include "context.h"
#include "direct.h"
#include "support.h"

namespace shmem {

__device__ void Context::fence() { __threadfence_system(); }

__device__ void Context::quiet() {
  counters.add(1);
  fence();
}

__device__ void Context::barrier(Team* team) {
  counters.add(1);
  static_cast<Direct*>(this)->synchronize(team);
}

__device__ std::uint64_t Context::fetchSignal(const std::uint64_t* flag) {
  __shared__ std::uint64_t seen;
  if (leadsGroup()) seen = __atomic_load_n(flag, __ATOMIC_ACQUIRE);
  __syncthreads();
  return seen;
}

}  // namespace shmem
