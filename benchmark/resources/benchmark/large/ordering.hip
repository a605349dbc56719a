#include "context.h"

namespace shmem {

__device__ void quiet(Context& context) {
  for (int pe = 0; pe < context.pes; ++pe) {
    const std::uint64_t head = acquire(&context.queues[pe].head);
    if (head > 0) await(context.queues[pe], head - 1);
  }
  __threadfence_system();
}

extern "C" __device__ void shmem_quiet() { quiet(*defaultContext); }

extern "C" __device__ void shmem_fence() { __threadfence_system(); }

}  // namespace shmem
