#include "numbers.h"

namespace rocm_cpu {

double Format::get(const void* elements, int index) const {
  const int first = index * bits;
  uint64_t word = 0;
  std::memcpy(&word, static_cast<const char*>(elements) + first / 8, (first % 8 + bits + 7) / 8);
  if (kind == is_signed || kind == is_unsigned) return field(word, first % 8, bits, kind == is_signed);
  if (bits == 64) return __builtin_bit_cast(double, word);
  if (bias == f32.bias) return __builtin_bit_cast(float, uint32_t(word >> unused_bits << (unused_bits + 32 - bits)));
  const int64_t size = field(word, first % 8, bits - 1, false), all_ones = (1 << (bits - 1)) - 1;
  const bool negative = field(word, first % 8 + bits - 1, 1, false);
  const int exponent = size >> fraction_bits, fraction = size & ((1 << fraction_bits) - 1);
  if ((kind == one_nan && size == all_ones) || (kind == nan_zero && negative && size == 0)) return NAN;
  const double unit = __builtin_bit_cast(double, uint64_t(std::max(exponent, 1) - bias - fraction_bits + 1023) << 52);
  const double value = kind == ieee && exponent == all_ones >> fraction_bits
                           ? (fraction ? NAN : INFINITY)
                           : (fraction | (exponent > 0) << fraction_bits) * unit;
  return negative ? -value : value;
}

uint64_t Format::encode(double value, const uint32_t* random) const {
  if (kind == is_signed || kind == is_unsigned) return int64_t(value);
  if (bits == 64) return __builtin_bit_cast(uint64_t, value);
  if (bits == 32) return __builtin_bit_cast(uint32_t, float(value));
  const uint64_t sign_bit = 1 << (bits - 1), sign = std::signbit(value) ? sign_bit : 0, all_ones = sign_bit - 1;
  const uint64_t infinity = all_ones >> fraction_bits << fraction_bits;
  const uint64_t largest = kind == ieee ? infinity - 1 : kind == one_nan ? all_ones - 1 : all_ones;
  uint64_t size = largest + 1;
  if (std::isfinite(value)) {
    const int exponent = std::max(value ? std::ilogb(value) : 1 - bias, 1 - bias);
    const double units = std::ldexp(std::fabs(value), fraction_bits - exponent);
    size = (uint64_t(exponent + bias - 1) << fraction_bits) +
           uint64_t(random ? std::floor(units + std::ldexp(*random, -32)) : std::nearbyint(units));
  }
  if (size <= largest) return kind == nan_zero && size == 0 ? 0 : sign | size;
  return kind == nan_zero ? sign_bit : sign | (kind == ieee && !std::isnan(value) ? infinity : all_ones);
}

void Format::set(void* elements, int index, double value) const {
  const uint64_t word = encode(value);
  std::memcpy(static_cast<char*>(elements) + index * bits / 8, &word, bits / 8);
}

Format format_named(const char* name) {
  const std::pair<const char*, Format> formats[] = {
      {"f16", f16},   {"bf16", bf16}, {"f32", f32}, {"xf32", xf32}, {"f64", f64}, {"fp8", fp8()},
      {"bf8", bf8()}, {"i8", i8},     {"iu8", i8},  {"iu4", i4},    {"i32", i32},
  };
  for (const auto& [word, format] : formats) {
    if (std::strlen(word) == std::strcspn(name, ".") && !std::strncmp(name, word, std::strlen(word))) return format;
  }
  return {Format::finite, 0};
}

}  // namespace rocm_cpu
