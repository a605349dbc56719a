#include "runtime.h"

#include "context.h"

#ifdef SHMEM_NETWORK_TRANSPORT
#include "network.h"
#else
#include "direct.h"
#endif

namespace shmem {

__constant__ Runtime* runtime;

__device__ Context* Runtime::borrow() {
  lock.acquire();
  Context* context = idleCount > 0 ? idle[--idleCount] : nullptr;
  lock.release();
  return context;
}

__device__ void Runtime::restore(Context* context) {
  lock.acquire();
  idle[idleCount++] = context;
  lock.release();
}

}  // namespace shmem
