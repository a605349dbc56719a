#ifndef SHMEM_PEERS_H
#define SHMEM_PEERS_H

#include <hip/hip_runtime.h>

#include <fabric.h>

#include <atomic>
#include <vector>

#include "config.h"
#include "pools/pool0.h"
#include "support.h"

namespace shmem {

// Every PE's heap, as it is mapped into this PE's address space.
struct Peers {
  char** heaps;
  int pe, pes;

  __host__ void map(Pool0& pool, Fabric_Group group);
  __device__ char* translate(const void* local, int peer) const;
};

}  // namespace shmem

#endif
