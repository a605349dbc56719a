#include <cstdint>

#include "context.h"

namespace shmem {

__device__ std::uint64_t post(Queue& queue, const Request& request) {
  const std::uint64_t ticket = __atomic_fetch_add(&queue.head, 1, __ATOMIC_RELAXED);
  while (ticket - acquire(&queue.tail) >= queue.capacity) __builtin_amdgcn_s_sleep(2);
  Request& slot = queue.slots[ticket & (queue.capacity - 1)];
  slot = request;
  release(&slot.ready, 1u);
  release(queue.doorbell, static_cast<std::uint32_t>(ticket));
  return ticket;
}

__device__ std::uint64_t await(Queue& queue, std::uint64_t ticket) {
  while (acquire(&queue.tail) <= ticket) __builtin_amdgcn_s_sleep(2);
  return queue.slots[ticket & (queue.capacity - 1)].result;
}

}  // namespace shmem
