// The intrinsics that work on numbers packed into a register: dot products, and conversions of 8-bit floats.
#include <algorithm>

#include "intrinsics.h"

namespace rocm_cpu {
namespace {

// The sum is followed by whether to clamp it.
void integer_dot(const Call& call, int width, int a, bool a_signed, int b, bool b_signed, bool sum_signed) {
  int64_t sum = field(call.get(b + 1), 0, 32, sum_signed);
  for (int offset = 0; offset < 32; offset += width) {
    sum += field(call.get(a), offset, width, a_signed) * field(call.get(b), offset, width, b_signed);
  }
  const int64_t least = sum_signed ? INT32_MIN : 0, most = sum_signed ? int64_t(INT32_MAX) : UINT32_MAX;
  call.give(call.get<bool>(b + 2) ? std::clamp(sum, least, most) : sum);
}

template <int width, bool is_signed>
void dot(Call& call) {
  integer_dot(call, width, 0, is_signed, 1, is_signed, is_signed);
}

template <int width>
void mixed_dot(Call& call) {
  integer_dot(call, width, 1, call.get<bool>(0), 3, call.get<bool>(2), true);
}

void real_dot(const Call& call, Format a, Format b, Format result, bool clamps = false) {
  double sum = result.get(call.place(2), 0);
  for (int i = 0; i < 32 / a.bits; i++) sum += a.get(call.place(0), i) * b.get(call.place(1), i);
  result.set(call.places[0], 0, clamps ? std::fmin(std::fmax(sum, 0), 1) : sum);
}

// The format at the nth last part of the intrinsic's name.
Format format_of(const Call& call, int nth_last) {
  const char* part = call.intrinsic.name + std::strlen(call.intrinsic.name);
  while (nth_last) nth_last -= *--part == '.';
  return format_named(part + 1);
}

// Of a scale, only the exponent counts.
double scale_at(const Call& call, int operand) {
  const int exponent = call.get(operand) >> 23 & 0xff;
  return exponent == 0xff ? NAN : std::ldexp(1, exponent - 127);
}

// The operands are the bytes, any scale, and which byte or pair to take.
template <int count, bool scaled>
void widen(Call& call) {
  const Format from = format_of(call, 1), to = format_of(call, 2);
  const int first = count == 1 ? call.get(1 + scaled) & 3 : 2 * call.get<bool>(1 + scaled);
  for (int i = 0; i < count; i++) {
    to.set(call.places[0], i, from.get(call.place(0), first + i) * (scaled ? scale_at(call, 1) : 1));
  }
}

void insert(const Call& call, int old, int offset, int width, uint32_t bits) {
  call.give((call.get(old) & ~(((1u << width) - 1) << offset)) | bits << offset);
}

void narrow_pair(const Call& call, double low, double high, int old, int which) {
  const Format to = format_of(call, 2);
  insert(call, old, 16 * call.get<bool>(which), 16, to.encode(low) | to.encode(high) << 8);
}

void narrow_two_floats(Call& c) { narrow_pair(c, c.get<float>(0), c.get<float>(1), 2, 3); }

void narrow_scaled_floats(Call& c) {
  narrow_pair(c, c.get<float>(1) / scale_at(c, 3), c.get<float>(2) / scale_at(c, 3), 0, 4);
}

void narrow_scaled_vector(Call& c) {
  const Format from = format_of(c, 1);
  narrow_pair(c, from.get(c.place(1), 0) / scale_at(c, 2), from.get(c.place(1), 1) / scale_at(c, 2), 0, 3);
}

// The high bits of the second operand are added to the bits of the float that are cut off.
void narrow_at_random(Call& call) {
  const uint32_t random = call.get(1);
  insert(call, 2, 8 * (call.get(3) & 3), 8, format_of(call, 2).encode(call.get<float>(0), &random));
}

void narrow_scaled_at_random(Call& call) {
  const uint32_t random = call.get(2);
  const double value = format_of(call, 1).get(call.place(1), 0) / scale_at(call, 3);
  insert(call, 0, 8 * (call.get(4) & 3), 8, format_of(call, 2).encode(value, &random));
}

void narrow_to_byte(Call& call) {
  insert(call, 2, 8 * (call.get(1) & 3), 8, std::nearbyint(std::fmin(std::fmax(call.get<float>(0), 0), 255)));
}

}  // namespace

#define FOR_BOTH(start, end, ...) \
  {"amdgcn." start "fp8" end, __VA_ARGS__}, { "amdgcn." start "bf8" end, __VA_ARGS__ }

const std::vector<Meaning<Handler>>& packed_intrinsics() {
  const Handler byte_dot = [](Call& c) { real_dot(c, format_of(c, 2), format_of(c, 1), f32); };
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.sdot2", dot<16, true>},
      {"amdgcn.udot2", dot<16, false>},
      {"amdgcn.sdot4", dot<8, true>},
      {"amdgcn.udot4", dot<8, false>},
      {"amdgcn.sdot8", dot<4, true>},
      {"amdgcn.udot8", dot<4, false>},
      {"amdgcn.sudot4", mixed_dot<8>},
      {"amdgcn.sudot8", mixed_dot<4>},
      {"amdgcn.fdot2", [](Call& c) { real_dot(c, f16, f16, f32, c.get<bool>(3)); }},
      {"amdgcn.fdot2.f16.f16", [](Call& c) { real_dot(c, f16, f16, f16); }},
      {"amdgcn.fdot2.bf16.bf16", [](Call& c) { real_dot(c, bf16, bf16, bf16); }},
      {"amdgcn.fdot2.f32.bf16", [](Call& c) { real_dot(c, bf16, bf16, f32, c.get<bool>(3)); }},
      {"amdgcn.fdot2c.f32.bf16", [](Call& c) { real_dot(c, bf16, bf16, f32, c.get<bool>(3)); }},
      FOR_BOTH("dot4.f32.fp8.", "", byte_dot),
      FOR_BOTH("dot4.f32.bf8.", "", byte_dot),
      {"amdgcn.cvt.pk.u8.f32", narrow_to_byte},
      FOR_BOTH("cvt.f32.", "", widen<1, false>),
      FOR_BOTH("cvt.pk.f32.", "", widen<2, false>),
      FOR_BOTH("cvt.pk.", ".f32", narrow_two_floats),
      FOR_BOTH("cvt.sr.", ".f32", narrow_at_random),
      FOR_BOTH("cvt.scalef32.f32.", "", widen<1, true>),
      FOR_BOTH("cvt.scalef32.pk.f32.", "", widen<2, true>),
      FOR_BOTH("cvt.scalef32.pk.f16.", "", widen<2, true>),
      FOR_BOTH("cvt.scalef32.pk.bf16.", "", widen<2, true>),
      FOR_BOTH("cvt.scalef32.pk.", ".f32", narrow_scaled_floats),
      FOR_BOTH("cvt.scalef32.pk.", ".f16", narrow_scaled_vector),
      FOR_BOTH("cvt.scalef32.pk.", ".bf16", narrow_scaled_vector),
      FOR_BOTH("cvt.scalef32.sr.", ".f32", narrow_scaled_at_random),
      FOR_BOTH("cvt.scalef32.sr.", ".f16", narrow_scaled_at_random),
      FOR_BOTH("cvt.scalef32.sr.", ".bf16", narrow_scaled_at_random),
  };
  return table;
}

#undef FOR_BOTH

}  // namespace rocm_cpu
