#pragma once
#include <hip/hip_runtime.h>

// Each back end adds to the layout, so every source must see the same defines.
struct Context {
  int pe;
#ifdef USE_IPC
  int ipc_peers;
#endif
#ifdef USE_RO
  int proxy_queue[2];
#endif
#ifdef GDA_MLX5
  int doorbell[4];
#endif
};
