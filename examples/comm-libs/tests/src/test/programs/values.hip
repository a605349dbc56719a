// Checks the values of every export, with three peers whose windows are on this one GPU.
#include <comm/core.h>
#if __has_include(<comm/collectives.h>)
#include <comm/collectives.h>
#define WITH_COLLECTIVES
#endif
#if __has_include(<comm/shmem.h>)
#include <comm/shmem.h>
#define WITH_SHMEM
#endif

#include <cassert>

__device__ float windows[3][2] = {{1, 10}, {2, 20}, {6, 60}};

__global__ void attach() {
  const CommPeers peers{{windows[0], windows[1], windows[2]}, 3, 0};
  comm_attach(&peers);
}

__global__ void call_every_export() {
  assert(comm_peer_count() == 3);
  assert(comm_window(1) == windows[1]);
#ifdef WITH_COLLECTIVES
  assert(comm_all_sum(1) == 90);
#endif
#ifdef SHMEM_HAS_COLLECTIVES
  assert(shmem_mean(0) == 3);
#endif
#ifdef WITH_SHMEM
  shmem_put(2, 1, 7);
  assert(windows[2][1] == 7 && shmem_get(1, 1) == 20);
#endif
}

int main() {
  attach<<<1, 1>>>();
  call_every_export<<<1, 1>>>();
  return hipDeviceSynchronize() != hipSuccess;
}
