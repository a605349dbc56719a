// The kinds of number that the GPU has.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "gpu.h"

namespace rocm_cpu {

using Real = long double;

// A half, a float or a double, by its size.
inline Real load_real(const void* place, uint64_t size) {
  const auto load = [&](auto value) {
    std::memcpy(&value, place, sizeof value);
    return Real(double(value));
  };
  return size == 2 ? load(_Float16()) : size == 4 ? load(float()) : load(double());
}

inline void store_real(void* place, uint64_t size, Real value) {
  const auto store = [&](auto narrow) { std::memcpy(place, &narrow, sizeof narrow); };
  size == 2 ? store(_Float16(float(value))) : size == 4 ? store(float(value)) : store(double(value));
}

inline int64_t field(uint64_t word, int offset, int width, bool is_signed) {
  if (width == 0) return 0;
  const uint64_t high = word >> offset << (64 - width);
  return is_signed ? int64_t(high) >> (64 - width) : high >> (64 - width);
}

// The format of the elements of a packed operand.
struct Format {
  enum Kind {
    is_signed,
    is_unsigned,
    ieee,      // The highest exponent is for infinity and NaN.
    one_nan,   // All ones is NaN, and there is no infinity.
    nan_zero,  // What would be -0 is NaN, and there is no infinity.
    finite,
  };
  Kind kind;
  int bits, fraction_bits = 0, bias = 0;
  int unused_bits = 0;  // At the low end.

  double get(const void* elements, int index) const;
  void set(void* elements, int index, double value) const;
  // It rounds to the nearest, or else down after adding some random 32 bits as a fraction of the last place.
  uint64_t encode(double value, const uint32_t* random = nullptr) const;
};

constexpr Format i4{Format::is_signed, 4}, i8{Format::is_signed, 8}, i32{Format::is_signed, 32};
constexpr Format f16{Format::ieee, 16, 10, 15}, bf16{Format::ieee, 16, 7, 127}, f32{Format::ieee, 32, 23, 127};
constexpr Format xf32{Format::ieee, 32, 23, 127, 13}, f64{Format::ieee, 64, 52, 1023};
constexpr Format fp6{Format::finite, 6, 3, 1}, bf6{Format::finite, 6, 2, 3}, fp4{Format::finite, 4, 1, 1};

// gfx942 has 8-bit floats of its own, and later GPUs have those of the Open Compute Project.
inline Format fp8() {
  return target_is("gfx94") ? Format{Format::nan_zero, 8, 3, 8} : Format{Format::one_nan, 8, 3, 7};
}
inline Format bf8() { return target_is("gfx94") ? Format{Format::nan_zero, 8, 2, 16} : Format{Format::ieee, 8, 2, 15}; }

// The format that an intrinsic's name has at some place, such as at "bf8.fp8". It has no bits if there is none.
Format format_named(const char* name);

}  // namespace rocm_cpu
