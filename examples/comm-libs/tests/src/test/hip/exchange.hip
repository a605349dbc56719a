#include <comm/core.h>
#if __has_include(<comm/collectives.h>)
#include <comm/collectives.h>
#define WITH_COLLECTIVES
#endif
#if __has_include(<comm/shmem.h>)
#include <comm/shmem.h>
#define WITH_SHMEM
#endif

extern "C" __global__ void attach(const CommPeers* peers) { comm_attach(peers); }

extern "C" __global__ void exchange(float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = comm_window(0)[i];
#ifdef WITH_SHMEM
  shmem_put(1, i, shmem_get(0, i));
#endif
#ifdef WITH_COLLECTIVES
  out[i] += comm_all_sum(i);
#endif
}
