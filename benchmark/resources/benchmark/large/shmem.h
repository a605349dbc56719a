#pragma once

#include <cstddef>
#include <cstdint>

#include <hip/hip_runtime.h>

namespace shmem {

struct Context;
struct Team;

enum Comparison { kEqual, kNotEqual, kGreater, kGreaterOrEqual, kLess, kLessOrEqual };
enum SignalOperation { kSignalSet, kSignalAdd };

}  // namespace shmem
