#include <cstddef>

#include "context.h"

namespace shmem {

extern "C" __device__ void* shmem_malloc(std::size_t bytes) {
  Context& context = *defaultContext;
  const std::size_t padded = (bytes + 127) & ~std::size_t{127};
  const std::uint64_t offset = __atomic_fetch_add(&context.heapUsed, padded, __ATOMIC_RELAXED);
  return offset + padded <= context.heapSize ? context.heap + offset : nullptr;
}

}  // namespace shmem
