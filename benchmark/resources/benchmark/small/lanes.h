#pragma once

#include <cstdint>
#include <type_traits>

#include <hip/hip_runtime.h>

namespace wave {

__device__ inline unsigned lane() { return threadIdx.x % warpSize; }

template <typename T, typename Combine>
__device__ inline T reduce(T value, Combine combine) {
  static_assert(std::is_arithmetic_v<T>);
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    value = combine(value, __shfl_xor(value, offset));
  }
  return value;
}

template <typename T>
__device__ inline T sum(T value) {
  return reduce(value, [](T a, T b) { return a + b; });
}

}  // namespace wave
