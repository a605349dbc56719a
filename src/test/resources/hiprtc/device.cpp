// Stands in for the one thing that hipRTC asks of HIP's runtime when it links: which GPU there is.
#include <hip/hip_runtime_api.h>

#include <cstdlib>
#include <cstring>

hipError_t hipGetDevice(int* device) {
  *device = 0;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int) {
  std::strcpy(properties->gcnArchName, std::getenv("GPU"));
  return hipSuccess;
}
