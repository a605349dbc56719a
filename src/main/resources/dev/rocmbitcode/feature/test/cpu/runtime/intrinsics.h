// What the intrinsics mean. Each is a line in one of three tables.
#pragma once

#include <cstring>

#include "block.h"

namespace rocm_cpu {

struct Call {
  Block& block;
  const Intrinsic& intrinsic;
  void** places;  // The result's, then each operand's.

  template <typename T = uint32_t>
  T get(int operand) const {
    T value;
    std::memcpy(&value, places[operand + 1], sizeof value);
    return value;
  }
  // An integer result, which is cut to the result's size.
  void give(uint64_t value) const { std::memcpy(places[0], &value, intrinsic.result_size); }
};

// A line in a table. Its name has neither "llvm." nor the types at the end.
template <typename Function>
struct Meaning {
  const char* name;
  Function function;
};

const std::vector<Meaning<Collective>>& cross_lane_intrinsics();
const std::vector<Meaning<Handler>>& arithmetic_intrinsics();
const std::vector<Meaning<Handler>>& launch_intrinsics();

}  // namespace rocm_cpu
