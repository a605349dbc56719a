#include <comm/core.h>

static __device__ CommPeers attached;

__device__ void comm_attach(const CommPeers* peers) { attached = *peers; }

__device__ int comm_peer_count() { return attached.count; }

__device__ float* comm_window(int peer) { return attached.windows[peer]; }
