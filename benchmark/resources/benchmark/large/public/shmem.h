#ifndef SHMEM_SHMEM_H
#define SHMEM_SHMEM_H

#include <hip/hip_runtime.h>

#include <fabric.h>

#include "config.h"
#include "shmem/operations.h"
#include "shmem/types.h"

namespace shmem {

struct Team;

struct Handle {
  void* context;
  Team* team;
};

__host__ int initialize(Fabric_Group group);

// Every operation has a form with a handle, and one that uses the default handle.
#define DECLARE(Result, name, parameters, arguments, ...) \
  __device__ Result shmem_ctx_##name(Handle handle, LIST parameters); \
  __device__ Result shmem_##name(LIST parameters); \
  __host__ Result shmem_ctx_##name(Handle handle, LIST parameters); \
  __host__ Result shmem_##name(LIST parameters);
#define DECLARE_ONE(Result, name, parameters, arguments, ...) \
  __device__ Result shmem_##name(LIST parameters); \
  __host__ Result shmem_##name(LIST parameters);

DATA_TYPES(TRANSFERS, DECLARE)
DATA_TYPES(COLLECTIVES, DECLARE_ONE)
ATOMIC_TYPES(ATOMICS, DECLARE)
DATA_TYPES(WAITS, DECLARE_ONE)
ALL_REDUCTIONS(DECLARE_ONE)

}  // namespace shmem

#endif
