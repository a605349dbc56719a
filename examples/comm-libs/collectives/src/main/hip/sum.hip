#include <comm/collectives.h>

__device__ float comm_all_sum(int index) {
  float sum = 0;
  for (int peer = 0; peer < comm_peer_count(); peer++) sum += comm_window(peer)[index];
  return sum;
}
