#include "operations.h"

namespace shmem {

extern "C" __device__ bool shmem_test_lock(long* lock) {
  return atomic<Opcode::kCompareSwap, long>(*defaultContext, lock, defaultContext->pe + 1, 0, 0) == 0;
}

extern "C" __device__ void shmem_set_lock(long* lock) {
  while (!shmem_test_lock(lock)) __builtin_amdgcn_s_sleep(8);
}

extern "C" __device__ void shmem_clear_lock(long* lock) {
  quiet(*defaultContext);
  atomic<Opcode::kSwap, long>(*defaultContext, lock, 0, 0, 0);
}

}  // namespace shmem
