// What the intrinsics mean. Each is a line in one of some tables.
#pragma once

#include <cstring>

#include "numbers.h"
#include "observer.h"

namespace rocm_cpu {

struct Call {
  Block& block;
  Lane& lane;
  const Intrinsic& intrinsic;
  void** places;  // The result's, then each operand's.
  Code code;
  // For one that moves values between lanes: the unset bits of the result and of the first operands.
  mutable uint64_t unset[4] = {};
  mutable bool took_from_inactive = false;

  uint32_t result_size() const { return intrinsic.sizes[0]; }
  uint32_t size(int operand) const { return intrinsic.sizes[operand + 1]; }
  const void* place(int operand) const { return places[operand + 1]; }
  template <typename T = uint32_t>
  T get(int operand) const {
    T value;
    std::memcpy(&value, place(operand), sizeof value);
    return value;
  }
  Real real(int operand) const { return load_real(place(operand), size(operand)); }
  // An integer result, which is cut to the result's size.
  void give(uint64_t value) const { std::memcpy(places[0], &value, std::min<size_t>(result_size(), sizeof value)); }
  void give_real(Real value) const { store_real(places[0], result_size(), value); }
  // Fails if the lane may not make an access.
  void access(const void* address, uint64_t size, uint32_t flags, const void* value = nullptr) const {
    static Window window;
    block.access(window, {static_cast<const char*>(address), size, flags, code, value});
  }
};

// A line in a table. Its name has neither "llvm." nor the types at the end.
template <typename Function>
struct Meaning {
  const char* name;
  Function function;
};

// The lanes of a group do these together.
const std::vector<Meaning<Collective>>& cross_lane_intrinsics();
// Each lane does these by itself.
const std::vector<Meaning<Handler>>& arithmetic_intrinsics();
const std::vector<Meaning<Handler>>& packed_intrinsics();
const std::vector<Meaning<Handler>>& launch_intrinsics();
const std::vector<Meaning<Handler>>& memory_intrinsics();
// These read the meaning from the parts of a name. Each fills in the intrinsic if it is one of theirs.
void look_up_matrix(Intrinsic& intrinsic, const char* name);
void look_up_buffer(Intrinsic& intrinsic, const char* name);

// Moves past the start of a name, if that is a text.
inline bool skip(const char*& name, const char* text) {
  return std::strncmp(name, text, std::strlen(text)) == 0 && (name += std::strlen(text));
}

}  // namespace rocm_cpu
