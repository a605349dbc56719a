// What the files that stand in for HIP's API share.
#pragma once

#include <hip/hip_runtime_api.h>

#include <mutex>

#include "runtime.h"

// Defines a function of HIP's whose prototype differs between its versions, or that some of them lack.
#define HIP_FUNCTION(name, ...)                           \
  hipError_t rocm_cpu_##name(__VA_ARGS__) __asm__(#name); \
  hipError_t rocm_cpu_##name(__VA_ARGS__)

namespace rocm_cpu {

// The host's threads take turns on the device.
inline std::mutex device_mutex;
inline thread_local hipError_t last_error = hipSuccess;

inline hipError_t report(hipError_t error) { return last_error = error; }
inline hipError_t require(bool valid, hipError_t otherwise = hipErrorInvalidValue) {
  return valid ? hipSuccess : report(otherwise);
}

// Sets what a pointer argument points to.
template <typename Place, typename Value>
hipError_t answer(Place* place, Value value) {
  if (place) *place = value;
  return require(place);
}

// The device's kernel or variable for the host's stand-in, or null.
const Symbol* registered_symbol(const void* host);

}  // namespace rocm_cpu
