#include "team.h"

#include <cmath>

#include "runtime.h"
#include "support.h"

namespace shmem {

__host__ __device__ int Team::worldPe(int member) const { return start + member * stride; }

__host__ __device__ int Team::rankOf(int pe) const {
  const int offset = pe - start;
  return offset >= 0 && offset % stride == 0 && offset / stride < size ? offset / stride : -1;
}

__device__ int shmem_team_translate_pe(Team* from, int rank, Team* to) { return to->rankOf(from->worldPe(rank)); }

__device__ int shmem_team_size(Team* team) { return team ? team->size : -1; }

__device__ int shmem_team_rank(Team* team) { return team ? team->rank : -1; }

}  // namespace shmem
