#ifndef SHMEM_WAITS_H
#define SHMEM_WAITS_H

#include "shmem/types.h"
#include "support.h"

namespace shmem {

template <typename T>
__device__ inline T observe(const T* flag) {
  return *static_cast<const volatile T*>(flag);
}

template <typename T>
__device__ inline bool holds(const T* flag, int comparison, T value) {
  switch (comparison) {
    case kEqual: return observe(flag) == value;
    case kNotEqual: return observe(flag) != value;
    case kGreater: return observe(flag) > value;
    case kGreaterOrEqual: return observe(flag) >= value;
    case kLess: return observe(flag) < value;
    case kLessOrEqual: return observe(flag) <= value;
    default: return false;
  }
}

template <typename T>
__device__ inline void spinUntil(const T* flag, int comparison, T value) {
  while (!holds(flag, comparison, value)) __builtin_amdgcn_s_sleep(1);
}

// Marks flags as they come to hold, until at least `wanted` of them do.
template <typename T>
__device__ inline std::size_t spinUntilMany(const T* flags, std::size_t count, int* done, int comparison, T value,
                                            std::size_t wanted) {
  std::size_t found = 0;
  while (found < wanted) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!done[i] && holds(flags + i, comparison, value)) {
        done[i] = 1;
        ++found;
      }
    }
    // Spinning on one flag is cheaper than another sweep, where every flag is needed.
    for (std::size_t i = 0; wanted == count && found < wanted && i < count; ++i) {
      if (done[i]) continue;
      spinUntil(flags + i, comparison, value);
      break;
    }
  }
  for (std::size_t i = 0; i < count; ++i) done[i] = holds(flags + i, comparison, value);
  return found;
}

}  // namespace shmem

#endif
