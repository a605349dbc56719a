#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define REQUIRE(condition) \
  ((condition) ? void() : (std::printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), std::exit(1)))
#define HIP(call) REQUIRE((call) == hipSuccess)

template <typename T>
T* managed(size_t count) {
  T* start;
  HIP(hipMallocManaged(&start, count * sizeof(T)));
  HIP(hipMemset(start, 0, count * sizeof(T)));
  return start;
}

// Whether the environment asks for a mistake to be made, which the program's checks must then find.
inline bool mistake(const char* name) {
  const char* wanted = std::getenv("MISTAKE");
  return wanted && std::strcmp(wanted, name) == 0;
}

inline int wave_size() {
  hipDeviceProp_t device;
  HIP(hipGetDeviceProperties(&device, 0));
  return device.warpSize;
}

// Compares each thread's result with what a function of its number gives.
#define EXPECT_EACH(values, count, ...)                                                               \
  HIP(hipDeviceSynchronize());                                                                        \
  for (int i = 0; i < (count); i++) {                                                                 \
    const double got = (values)[i], wanted = (__VA_ARGS__);                                           \
    if (got != wanted) std::printf("Line %d: [%d] is %.17g, not %.17g\n", __LINE__, i, got, wanted); \
    REQUIRE(got == wanted);                                                                           \
  }
