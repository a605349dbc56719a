#include "context.h"

namespace shmem {

__device__ void record(Context& context, Opcode opcode, std::size_t bytes) {
  __atomic_fetch_add(context.counters + static_cast<unsigned>(opcode), bytes, __ATOMIC_RELAXED);
}

extern "C" __device__ std::uint64_t shmem_bytes_moved() {
  return acquire(defaultContext->counters) + acquire(defaultContext->counters + 1);
}

}  // namespace shmem
