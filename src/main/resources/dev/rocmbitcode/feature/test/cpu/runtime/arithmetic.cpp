// The intrinsics that compute within one lane. They follow the pseudocode in AMD's instruction set manuals, except that
// an instruction that approximates is exact here.
#include <algorithm>
#include <cmath>

#include "intrinsics.h"

namespace rocm_cpu {
namespace {

int fraction_bits(const Call& call) { return call.size(0) == 2 ? 10 : call.size(0) == 4 ? 23 : 52; }

// The mask's bits are: signalling and quiet NaN; then infinity, normal, subnormal and zero, from negative to positive.
void is_in_class(Call& call) {
  uint64_t bits = 0;
  std::memcpy(&bits, call.places[1], call.size(0));
  const int width = 8 * call.size(0) - 1, fraction = fraction_bits(call);
  const uint64_t size = bits & ((1ull << width) - 1), infinity = ((1ull << width) - 1) >> fraction << fraction;
  const int from_zero = size == 0 ? 0 : size >> fraction == 0 ? 1 : size < infinity ? 2 : 3;
  const int kind = size > infinity ? size >> (fraction - 1) & 1 : bits >> width ? 5 - from_zero : 6 + from_zero;
  call.give(call.get(1) >> kind & 1);
}

void fract(Call& call) {
  const Real x = call.real(0);
  call.give_real(std::min(x - std::floor(x), 1 - std::ldexp(Real(1), -fraction_bits(call) - 1)));
}

int exponent_of(Real x) {
  int exponent = 0;
  if (std::isfinite(x)) std::frexp(x, &exponent);
  return exponent;
}

void median(Call& call) {
  const Real a = call.real(0), b = call.real(1), c = call.real(2);
  const bool any_nan = std::isnan(a) || std::isnan(b) || std::isnan(c);
  call.give_real(any_nan ? std::fmin(std::fmin(a, b), c) : std::fmax(std::fmin(a, b), std::fmin(std::fmax(a, b), c)));
}

Real radians(const Call& call) { return 2 * std::acos(Real(-1)) * std::remainder(call.real(0), Real(1)); }

// 53 bits of 2 / pi, from where the operand's exponent and the segment say.
void trig_preop(Call& call) {
  static const uint64_t two_over_pi[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                                         0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                                         0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                                         0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                                         0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
  const int exponent = call.get<uint64_t>(0) >> 52 & 0x7ff;
  const int shift = (call.get(1) & 31) * 53 + std::max(0, exponent - 1077);
  uint64_t bits = 0;
  for (int bit = shift; bit < shift + 53; bit++) {
    bits = bits << 1 | (bit < 1201 && two_over_pi[bit / 64] >> (63 - bit % 64) & 1);
  }
  call.give_real(std::ldexp(Real(bits), (exponent >= 1968 ? 128 : 0) - 53 - shift));
}

uint32_t half_toward_zero(float x) {
  const _Float16 nearest = x;
  return __builtin_bit_cast(uint16_t, nearest) - (std::fabs(float(nearest)) > std::fabs(x));
}

uint64_t first_two(const Call& call) { return uint64_t(call.get(0)) << 32 | call.get(1); }

void permute_bytes(Call& call) {
  uint32_t result = 0;
  for (int i = 0; i < 4; i++) {
    const int selector = field(call.get(2), 8 * i, 8, false);
    const int byte = selector < 8    ? field(first_two(call), 8 * selector, 8, false)
                     : selector < 12 ? field(first_two(call), 16 * (selector - 8) + 15, 1, true)
                                     : -(selector > 12);
    result |= uint32_t(byte & 0xff) << 8 * i;
  }
  call.give(result);
}

// Adds the absolute differences of the fields to the third operand.
uint32_t differences(const Call& call, int width, bool skips_zeros) {
  uint32_t sum = 0;
  for (int offset = 0; offset < 32; offset += width) {
    const int64_t a = field(call.get(0), offset, width, false), b = field(call.get(1), offset, width, false);
    sum += skips_zeros && b == 0 ? 0 : std::abs(a - b);
  }
  return sum + call.get(2);
}

}  // namespace

const std::vector<Meaning<Handler>>& arithmetic_intrinsics() {
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.rcp", [](Call& c) { c.give_real(1 / c.real(0)); }},
      {"amdgcn.sqrt", [](Call& c) { c.give_real(std::sqrt(c.real(0))); }},
      {"amdgcn.rsq", [](Call& c) { c.give_real(1 / std::sqrt(c.real(0))); }},
      {"amdgcn.exp2", [](Call& c) { c.give_real(std::exp2(c.real(0))); }},
      {"amdgcn.log", [](Call& c) { c.give_real(std::log2(c.real(0))); }},
      {"amdgcn.sin", [](Call& c) { c.give_real(std::sin(radians(c))); }},
      {"amdgcn.cos", [](Call& c) { c.give_real(std::cos(radians(c))); }},
      {"amdgcn.ldexp", [](Call& c) { c.give_real(std::ldexp(c.real(0), c.get<int32_t>(1))); }},
      {"amdgcn.frexp.exp", [](Call& c) { c.give(exponent_of(c.real(0))); }},
      {"amdgcn.frexp.mant", [](Call& c) { c.give_real(std::ldexp(c.real(0), -exponent_of(c.real(0)))); }},
      {"amdgcn.fract", fract},
      {"amdgcn.class", is_in_class},
      {"amdgcn.fmed3", median},
      {"amdgcn.trig.preop", trig_preop},
      {"amdgcn.cvt.pkrtz",
       [](Call& c) { c.give(half_toward_zero(c.get<float>(0)) | half_toward_zero(c.get<float>(1)) << 16); }},
      {"amdgcn.ubfe.i32", [](Call& c) { c.give(field(c.get(0), c.get(1) & 31, c.get(2) & 31, false)); }},
      {"amdgcn.sbfe.i32", [](Call& c) { c.give(field(c.get<int32_t>(0), c.get(1) & 31, c.get(2) & 31, true)); }},
      {"amdgcn.alignbyte", [](Call& c) { c.give(first_two(c) >> 8 * (c.get(2) & 3)); }},
      {"amdgcn.perm", permute_bytes},
      {"amdgcn.sad.u8", [](Call& c) { c.give(differences(c, 8, false)); }},
      {"amdgcn.msad.u8", [](Call& c) { c.give(differences(c, 8, true)); }},
      {"amdgcn.sad.u16", [](Call& c) { c.give(differences(c, 16, false)); }},
  };
  return table;
}

}  // namespace rocm_cpu

// LLVM calls this to round to a bfloat, and libgcc has it only from GCC 13 on. The result travels as a half does.
extern "C" __attribute__((weak)) _Float16 __truncsfbf2(float x) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, x);
  const uint16_t rounded = std::isnan(x) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  return __builtin_bit_cast(_Float16, rounded);
}

// Rounding to an odd float first keeps the two roundings from adding up.
extern "C" __attribute__((weak)) _Float16 __truncdfbf2(double x) {
  const float nearest = x;
  const uint32_t toward_zero = __builtin_bit_cast(uint32_t, nearest) - (std::fabs(nearest) > std::fabs(x));
  return __truncsfbf2(__builtin_bit_cast(float, toward_zero | (nearest != x)));
}
