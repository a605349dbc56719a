// The peers of one job. Each has a window of memory that the others can reach.
#pragma once

#include <hip/hip_runtime.h>

struct CommPeers {
  float* windows[COMM_MAX_PEERS];
  int count;
  int self;
};

extern "C" {

// One thread calls this, in a kernel that ends before any other function is used.
__device__ void comm_attach(const CommPeers* peers);

__device__ int comm_peer_count();
__device__ float* comm_window(int peer);
}
