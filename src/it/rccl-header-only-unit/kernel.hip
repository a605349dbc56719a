#include <hip/hip_runtime.h>
#include <device_wrapper.h>

extern "C" __global__ void kernel(const Window* window) {
  rcclBarrierArrive(static_cast<int*>(rcclPeerPointer(window, rcclThreadRank(), 0)));
}
