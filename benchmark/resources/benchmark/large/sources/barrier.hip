#include "shmem/shmem.h"

#include "context.h"
#if defined(SHMEM_DIRECT_TRANSPORT)
#include "direct_templates.h"
#endif
#include "support.h"

namespace shmem {

__device__ void Direct::meetAtRoot(Team* team) {
  if (team->rank != 0) {
    putOne(team->flags + team->rank, 1L, team->worldPe(0));
    spinUntil(team->flags, kEqual, 1L);
    team->flags[0] = 0;
    return;
  }
  for (int rank = 1; rank < team->size; ++rank) {
    spinUntil(team->flags + rank, kEqual, 1L);
    team->flags[rank] = 0;
  }
  fence();
  for (int rank = 1; rank < team->size; ++rank) putOne(team->flags, 1L, team->worldPe(rank));
}

__device__ void Direct::meetInRounds(Team* team) {
  const long epoch = ++team->flags[0];
  for (int distance = 1, round = 1; distance < team->size; distance *= 2, ++round) {
    atomicFetch<kSum>(team->flags + round, 1L, team->worldPe((team->rank + distance) % team->size));
    spinUntil(team->flags + round, kGreaterOrEqual, epoch);
  }
}

__device__ void Direct::synchronize(Team* team) {
  __syncthreads();
  if (leadsGroup()) team->size < 32 ? meetAtRoot(team) : meetInRounds(team);
  __syncthreads();
}

}  // namespace shmem
