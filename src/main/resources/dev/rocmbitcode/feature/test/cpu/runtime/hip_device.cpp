// HIP's functions that describe the one device, and its errors.
#include <cstdio>
#include <string>

#include "hip.h"

using namespace rocm_cpu;

namespace {

hipDeviceProp_t device_properties() {
  hipDeviceProp_t device{};
  std::snprintf(device.name, sizeof device.name, "%s on the CPU", rocm_cpu_module.target);
  std::snprintf(device.gcnArchName, sizeof device.gcnArchName, "%s", rocm_cpu_module.target);
  device.major = rocm_cpu_module.generation;
  device.warpSize = rocm_cpu_module.wave_size;
  device.totalGlobalMem = device_memory_size;
  device.totalConstMem = INT32_MAX;
  device.sharedMemPerBlock = device.maxSharedMemoryPerMultiProcessor = shared_memory_size();
  device.regsPerBlock = 65536;
  device.maxThreadsPerBlock = device.maxThreadsPerMultiProcessor = contract::most_threads;
  for (int i = 0; i < 3; i++) {
    device.maxThreadsDim[i] = contract::most_threads;
    device.maxGridSize[i] = i == 0 ? INT32_MAX : 65536;
  }
  // One block runs at a time, which a program that sizes its grid by the device then knows.
  device.multiProcessorCount = 1;
  device.clockRate = 1000000;
  device.canMapHostMemory = device.managedMemory = 1;
  return device;
}

int attribute_of(const hipDeviceProp_t& device, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeWarpSize:
      return device.warpSize;
    case hipDeviceAttributeMaxThreadsPerBlock:
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
    case hipDeviceAttributeMaxBlockDimX:
    case hipDeviceAttributeMaxBlockDimY:
    case hipDeviceAttributeMaxBlockDimZ:
      return device.maxThreadsPerBlock;
    case hipDeviceAttributeMaxGridDimX:
      return device.maxGridSize[0];
    case hipDeviceAttributeMaxGridDimY:
    case hipDeviceAttributeMaxGridDimZ:
      return device.maxGridSize[1];
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
      return device.sharedMemPerBlock;
    case hipDeviceAttributeMultiprocessorCount:
      return device.multiProcessorCount;
#if HIP_VERSION_MAJOR >= 6
    case hipDeviceAttributeWallClockRate:
#endif
    case hipDeviceAttributeClockRate:
      return device.clockRate;
    case hipDeviceAttributeComputeCapabilityMajor:
      return device.major;
    case hipDeviceAttributeCanMapHostMemory:
    case hipDeviceAttributeManagedMemory:
      return device.managedMemory;
    case hipDeviceAttributeCooperativeLaunch:
      return device.cooperativeLaunch;
    default:
      unsupported(("the hipDeviceAttribute_t with the value " + std::to_string(attribute)).c_str());
  }
}

struct ErrorText {
  hipError_t error;
  const char* name;
  const char* meaning;
};

ErrorText error_text(hipError_t error) {
#define TEXT(error, meaning) {error, #error, meaning}
  static const ErrorText texts[] = {
      TEXT(hipSuccess, "no error"),
      TEXT(hipErrorInvalidValue, "invalid argument"),
      TEXT(hipErrorOutOfMemory, "out of memory"),
      TEXT(hipErrorInvalidConfiguration, "invalid configuration argument"),
      TEXT(hipErrorInvalidPitchValue, "invalid pitch argument"),
      TEXT(hipErrorInvalidSymbol, "invalid device symbol"),
      TEXT(hipErrorInvalidDeviceFunction, "invalid device function"),
      TEXT(hipErrorNoDevice, "no ROCm-capable device is detected"),
      TEXT(hipErrorInvalidDevice, "invalid device ordinal"),
      TEXT(hipErrorInvalidHandle, "invalid resource handle"),
      TEXT(hipErrorNotReady, "device not ready"),
      TEXT(hipErrorHostMemoryAlreadyRegistered, "the host memory is already registered"),
      TEXT(hipErrorHostMemoryNotRegistered, "the host memory is not registered"),
      TEXT(hipErrorIllegalAddress, "illegal memory access"),
      TEXT(hipErrorNotSupported, "operation not supported"),
      TEXT(hipErrorLaunchFailure, "unspecified launch failure"),
  };
  for (const ErrorText& text : texts) {
    if (text.error == error) return text;
  }
  return TEXT(hipErrorUnknown, "unknown error");
#undef TEXT
}

}  // namespace

HIP_FUNCTION(hipInit, void) { return hipSuccess; }
HIP_FUNCTION(hipGetDeviceCount, int* count) { return answer(count, 1); }
HIP_FUNCTION(hipGetDevice, int* device) { return answer(device, 0); }
HIP_FUNCTION(hipSetDevice, int device) { return require(device == 0, hipErrorInvalidDevice); }
HIP_FUNCTION(hipSetDeviceFlags, void) { return hipSuccess; }
HIP_FUNCTION(hipDeviceSetCacheConfig, void) { return hipSuccess; }
HIP_FUNCTION(hipDeviceTotalMem, size_t* size) { return answer(size, device_memory_size); }
HIP_FUNCTION(hipDeviceReset, void) { return hipSuccess; }
HIP_FUNCTION(hipRuntimeGetVersion, int* version) { return answer(version, HIP_VERSION); }
HIP_FUNCTION(hipDriverGetVersion, int* version) { return answer(version, HIP_VERSION); }
HIP_FUNCTION(hipOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks) { return answer(blocks, 1); }

// HIP's header renames this function for each layout of the structure.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return device == 0 ? answer(properties, device_properties()) : report(hipErrorInvalidDevice);
}

HIP_FUNCTION(hipDeviceGetName, char* name, int size, int device) {
  if (device != 0) return report(hipErrorInvalidDevice);
  return require(name && size > 0 && std::snprintf(name, size, "%s", device_properties().name) > 0);
}

HIP_FUNCTION(hipDeviceGetAttribute, int* value, hipDeviceAttribute_t attribute, int device) {
  return device == 0 ? answer(value, attribute_of(device_properties(), attribute)) : report(hipErrorInvalidDevice);
}

// rocPRIM asks this of a stream.
extern "C" int hipGetStreamDeviceId(hipStream_t) { return 0; }

HIP_FUNCTION(hipPeekAtLastError, void) { return last_error; }

HIP_FUNCTION(hipGetLastError, void) {
  const hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

const char* hipGetErrorName(hipError_t error) { return error_text(error).name; }
const char* hipGetErrorString(hipError_t error) { return error_text(error).meaning; }
