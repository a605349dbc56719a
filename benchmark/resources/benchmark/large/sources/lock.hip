#include "lock.h"

#include "support.h"

namespace shmem {

__device__ void Lock::acquire() {
  const unsigned ticket = atomicAdd(&next, 1u);
  for (unsigned polls = 0; __atomic_load_n(&serving, __ATOMIC_ACQUIRE) != ticket; ++polls) {
    if (polls > @SEED@) __builtin_amdgcn_s_sleep(8);
  }
}

__device__ void Lock::release() { __atomic_fetch_add(&serving, 1u, __ATOMIC_RELEASE); }

}  // namespace shmem
