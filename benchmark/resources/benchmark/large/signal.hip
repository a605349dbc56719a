#include <cstdint>

#include "operations.h"

namespace shmem {

__device__ void notify(Context& context, std::uint64_t* flag, std::uint64_t value, int operation, int pe) {
  record(context, Opcode::kPut, sizeof value);
  if (operation == kSignalAdd) {
    atomic<Opcode::kAdd, std::uint64_t>(context, flag, value, 0, pe);
  } else {
    atomic<Opcode::kSwap, std::uint64_t>(context, flag, value, 0, pe);
  }
}

extern "C" __device__ std::uint64_t shmem_signal_fetch(const std::uint64_t* flag) { return acquire(flag); }

}  // namespace shmem
