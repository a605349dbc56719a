#ifndef SHMEM_TEAM_H
#define SHMEM_TEAM_H

#include <fabric.h>

#include "shmem/shmem.h"

namespace shmem {

struct Team {
  int start, stride, size, rank;
  long* flags;
  char* scratch;
  int scratchBytes;
  Fabric_Group group;

  __host__ __device__ int worldPe(int member) const;
  __host__ __device__ int rankOf(int pe) const;
};

}  // namespace shmem

#endif
