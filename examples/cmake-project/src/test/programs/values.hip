// Checks the value of the export.
#include <ring/ring.h>

#include <cstdio>

__managed__ unsigned after_last;

__global__ void call_every_export() { after_last = ring_next(RING_SIZE - 1); }

int main() {
  call_every_export<<<1, 1>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  std::printf("After the last place comes %u\n", after_last);
#ifdef USE_DOUBLING
  return after_last != 1;
#else
  return after_last != 0;
#endif
}
