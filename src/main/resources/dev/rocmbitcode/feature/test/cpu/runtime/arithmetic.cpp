// The intrinsics that compute within one lane. They follow the pseudocode in AMD's instruction set manuals, except that
// an instruction that approximates is exact here.
#include <algorithm>
#include <cmath>

#include "intrinsics.h"

namespace rocm_cpu {
namespace {

using Real = long double;

Real load_real(const void* place, uint64_t size) {
  const auto load = [&](auto value) {
    std::memcpy(&value, place, sizeof value);
    return Real(double(value));
  };
  return size == 2 ? load(_Float16()) : size == 4 ? load(float()) : load(double());
}

void store_real(void* place, uint64_t size, Real value) {
  const auto store = [&](auto narrow) { std::memcpy(place, &narrow, sizeof narrow); };
  size == 2 ? store(_Float16(float(value))) : size == 4 ? store(float(value)) : store(double(value));
}

Real real(const Call& call, int operand = 0) {
  return load_real(call.places[operand + 1], call.intrinsic.operand_size);
}

void give_real(const Call& call, Real value) { store_real(call.places[0], call.intrinsic.result_size, value); }

int fraction_bits(const Call& call) {
  return call.intrinsic.operand_size == 2 ? 10 : call.intrinsic.operand_size == 4 ? 23 : 52;
}

// The mask's bits are: signalling and quiet NaN; then infinity, normal, subnormal and zero, from negative to positive.
void is_in_class(Call& call) {
  uint64_t bits = 0;
  std::memcpy(&bits, call.places[1], call.intrinsic.operand_size);
  const int width = 8 * call.intrinsic.operand_size - 1, fraction = fraction_bits(call);
  const uint64_t size = bits & ((1ull << width) - 1), infinity = ((1ull << width) - 1) >> fraction << fraction;
  const int from_zero = size == 0 ? 0 : size >> fraction == 0 ? 1 : size < infinity ? 2 : 3;
  const int kind = size > infinity ? size >> (fraction - 1) & 1 : bits >> width ? 5 - from_zero : 6 + from_zero;
  call.give(call.get(1) >> kind & 1);
}

void fract(Call& call) {
  const Real x = real(call);
  give_real(call, std::min(x - std::floor(x), 1 - std::ldexp(Real(1), -fraction_bits(call) - 1)));
}

int exponent_of(Real x) {
  int exponent = 0;
  if (std::isfinite(x)) std::frexp(x, &exponent);
  return exponent;
}

void median(Call& call) {
  const Real a = real(call, 0), b = real(call, 1), c = real(call, 2);
  const bool any_nan = std::isnan(a) || std::isnan(b) || std::isnan(c);
  give_real(call, any_nan ? std::fmin(std::fmin(a, b), c) : std::fmax(std::fmin(a, b), std::fmin(std::fmax(a, b), c)));
}

Real radians(const Call& call) { return 2 * std::acos(Real(-1)) * std::remainder(real(call), Real(1)); }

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
  give_real(call, std::ldexp(Real(bits), (exponent >= 1968 ? 128 : 0) - 53 - shift));
}

uint32_t half_toward_zero(float x) {
  const _Float16 nearest = x;
  return __builtin_bit_cast(uint16_t, nearest) - (std::fabs(float(nearest)) > std::fabs(x));
}

int64_t field(uint64_t word, int offset, int width, bool is_signed) {
  if (width == 0) return 0;
  const uint64_t high = word >> offset << (64 - width);
  return is_signed ? int64_t(high) >> (64 - width) : high >> (64 - width);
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

template <int width, bool is_signed>
void dot(Call& call) {
  int64_t sum = field(call.get(2), 0, 32, is_signed);
  for (int offset = 0; offset < 32; offset += width) {
    sum += field(call.get(0), offset, width, is_signed) * field(call.get(1), offset, width, is_signed);
  }
  const int64_t least = is_signed ? INT32_MIN : 0, most = is_signed ? int64_t(INT32_MAX) : UINT32_MAX;
  call.give(call.get<bool>(3) ? std::clamp(sum, least, most) : sum);
}

Real half_of(const void* pair, int index) { return load_real(static_cast<const char*>(pair) + 2 * index, 2); }

// The operands are a pointer and a value, and the result is what was there before.
void* begin_atomic(const Call& call) {
  void* place = call.get<void*>(0);
  call.block.access(place, call.intrinsic.result_size, contract::writes | contract::polls);
  std::memcpy(call.places[0], place, call.intrinsic.result_size);
  return place;
}

template <char operation>
void real_atomic(Call& call) {
  void* place = begin_atomic(call);
  const uint64_t size = call.intrinsic.result_size;
  const Real old = load_real(place, size), value = load_real(call.places[2], size);
  const Real sum = size == 8 ? double(old) + double(value) : old + value;
  store_real(place, size, operation == '+' ? sum : operation == '<' ? std::fmin(old, value) : std::fmax(old, value));
}

void add_half_pair(Call& call) {
  char* place = static_cast<char*>(begin_atomic(call));
  for (int i = 0; i < 2; i++) store_real(place + 2 * i, 2, half_of(place, i) + half_of(call.places[2], i));
}

template <bool up>
void wrapping_atomic(Call& call) {
  void* place = begin_atomic(call);
  uint64_t old = 0, limit = 0;
  std::memcpy(&old, place, call.intrinsic.result_size);
  std::memcpy(&limit, call.places[2], call.intrinsic.result_size);
  const uint64_t next = up ? (old >= limit ? 0 : old + 1) : (old == 0 || old > limit ? limit : old - 1);
  std::memcpy(place, &next, call.intrinsic.result_size);
}

}  // namespace

const std::vector<Meaning<Handler>>& arithmetic_intrinsics() {
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.rcp", [](Call& c) { give_real(c, 1 / real(c)); }},
      {"amdgcn.sqrt", [](Call& c) { give_real(c, std::sqrt(real(c))); }},
      {"amdgcn.rsq", [](Call& c) { give_real(c, 1 / std::sqrt(real(c))); }},
      {"amdgcn.exp2", [](Call& c) { give_real(c, std::exp2(real(c))); }},
      {"amdgcn.log", [](Call& c) { give_real(c, std::log2(real(c))); }},
      {"amdgcn.sin", [](Call& c) { give_real(c, std::sin(radians(c))); }},
      {"amdgcn.cos", [](Call& c) { give_real(c, std::cos(radians(c))); }},
      {"amdgcn.ldexp", [](Call& c) { give_real(c, std::ldexp(real(c), c.get<int32_t>(1))); }},
      {"amdgcn.frexp.exp", [](Call& c) { c.give(exponent_of(real(c))); }},
      {"amdgcn.frexp.mant", [](Call& c) { give_real(c, std::ldexp(real(c), -exponent_of(real(c)))); }},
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
      {"amdgcn.sdot2", dot<16, true>},
      {"amdgcn.udot2", dot<16, false>},
      {"amdgcn.sdot4", dot<8, true>},
      {"amdgcn.udot4", dot<8, false>},
      {"amdgcn.sdot8", dot<4, true>},
      {"amdgcn.udot8", dot<4, false>},
      {"amdgcn.flat.atomic.fadd.v2f16.p0.v2f16", add_half_pair},
      {"amdgcn.global.atomic.fadd.v2f16.p1.v2f16", add_half_pair},
      {"amdgcn.atomic.inc", wrapping_atomic<true>},
      {"amdgcn.atomic.dec", wrapping_atomic<false>},
      {"amdgcn.ds.fadd", real_atomic<'+'>},
      {"amdgcn.ds.fmin", real_atomic<'<'>},
      {"amdgcn.ds.fmax", real_atomic<'>'>},
      {"amdgcn.flat.atomic.fadd", real_atomic<'+'>},
      {"amdgcn.flat.atomic.fmin", real_atomic<'<'>},
      {"amdgcn.flat.atomic.fmax", real_atomic<'>'>},
      {"amdgcn.global.atomic.fadd", real_atomic<'+'>},
      {"amdgcn.global.atomic.fmin", real_atomic<'<'>},
      {"amdgcn.global.atomic.fmax", real_atomic<'>'>},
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
