#include "context.h"

namespace shmem {

__device__ int worldPe(const Team& team, int rank) { return team.start + rank * team.stride; }

extern "C" __device__ int shmem_team_translate_pe(const Team& from, int rank, const Team& to) {
  const int offset = worldPe(from, rank) - to.start;
  return offset >= 0 && offset % to.stride == 0 && offset / to.stride < to.size ? offset / to.stride : -1;
}

}  // namespace shmem
