#ifndef SHMEM_LOCK_H
#define SHMEM_LOCK_H

#include <hip/hip_runtime.h>

#include <memory>

namespace shmem {

struct Lock {
  unsigned next, serving;

  __device__ void acquire();
  __device__ void release();
};

}  // namespace shmem

#endif
