// What the files that stand in for HIP's API share.
#pragma once

#include <hip/hip_runtime_api.h>

#include "device.h"
#include "ending.h"

// Defines a function of HIP's whose prototype differs between its versions, or that some of them lack.
#define HIP_FUNCTION(name, ...)                           \
  hipError_t rocm_cpu_##name(__VA_ARGS__) __asm__(#name); \
  hipError_t rocm_cpu_##name(__VA_ARGS__)

namespace rocm_cpu {

inline Device& device() { return Device::only(); }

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
inline const Symbol* registered_symbol(const void* host) {
  const auto found = device().symbols.find(host);
  return found == device().symbols.end() ? nullptr : found->second;
}

}  // namespace rocm_cpu
