#ifndef SHMEM_RUNTIME_H
#define SHMEM_RUNTIME_H

#include <fabric.h>

#include <vector>

#include "config.h"
#include "shmem/shmem.h"
#include "lock.h"
#include "peers.h"
#include "pools.h"

namespace shmem {

struct Context;

struct Runtime {
  Lock lock;
  Context** idle;
  int idleCount;
  Team* world;

  __device__ Context* borrow();
  __device__ void restore(Context* context);
};

extern __constant__ Runtime* runtime;

}  // namespace shmem

#endif
