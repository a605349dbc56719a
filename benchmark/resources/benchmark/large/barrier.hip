#include "operations.h"

namespace shmem {

__device__ void synchronize(Context& context, Team& team) {
  converge<Scope::kGroup>();
  if (member<Scope::kGroup>() == 0) {
    quiet(context);
    const std::int64_t epoch = ++team.flags[0];
    for (int distance = 1, round = 1; distance < team.size; distance *= 2, ++round) {
      const int peer = worldPe(team, (team.rank + distance) % team.size);
      atomic<Opcode::kAdd, std::int64_t>(context, team.flags + round, 1, 0, peer);
      waitUntil(team.flags + round, kGreaterOrEqual, epoch);
    }
  }
  converge<Scope::kGroup>();
}

extern "C" __device__ void shmem_barrier_all() { synchronize(*defaultContext, *defaultContext->world); }

}  // namespace shmem
