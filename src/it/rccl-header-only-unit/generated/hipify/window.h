#pragma once
#include <hip/hip_runtime.h>

struct Window {
  char* bases[RCCL_MAX_RANKS];
};

__device__ inline char* locate(const Window* window, int peer, unsigned long offset) {
  return window->bases[peer] + offset;
}
