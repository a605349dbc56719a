#include <comm/shmem.h>

__device__ void shmem_put(int peer, int index, float value) {
  comm_window(peer)[index] = value;
  __threadfence_system();
}

__device__ float shmem_get(int peer, int index) { return comm_window(peer)[index]; }

#ifdef SHMEM_HAS_COLLECTIVES
#include <comm/collectives.h>

__device__ float shmem_mean(int index) { return comm_all_sum(index) / comm_peer_count(); }
#endif
