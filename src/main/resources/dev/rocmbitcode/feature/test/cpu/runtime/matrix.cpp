// The matrix instructions: D = A * B + C, with the elements spread over the lanes of a wave. The layouts are those of
// AMD's Matrix Instruction Calculator, and for the scaled ones of gfx950 those of Composable Kernel.
#include <cstdio>

#include "ending.h"
#include "intrinsics.h"

namespace rocm_cpu {
namespace {

struct Slot {
  int lane, element;
};

constexpr int no_slot = -1;

struct Shape;

// A is m by k, B is k by m, and C and D are m by m. B is laid out as the transpose of A.
struct Layout {
  Slot (*input)(const Shape&, int bits, int block, int row, int k);
  Slot (*output)(const Shape&, int block, int row, int column);
};

// What an intrinsic's name and types say. It makes the products of several blocks at once.
struct Shape {
  int m, k, blocks;
  Format a, b, result;
  Layout layout;
  bool mfma, scaled;
};

// Each lane has a run of one row. The runs go through the rows, then the blocks, then along k.
Slot cdna_input(const Shape& s, int bits, int block, int row, int k) {
  const int own = s.k * s.m * s.blocks / 64, run = s.scaled && bits == 8 ? 16 : own, groups = s.k / own;
  return {row + s.m * (block + s.blocks * (k / run % groups)), k / (run * groups) * run + k % run};
}

// Each lane has runs of four rows of one column, or of one row for doubles.
Slot cdna_output(const Shape& s, int block, int row, int column) {
  const int run = s.result.bits == 64 ? 1 : 4, runs_across = 64 / s.m;
  const int blocks_across = std::max(1, 64 * run / (s.m * s.m));
  return {column + s.m * (block % blocks_across + blocks_across * (row / run % runs_across)),
          block * (s.m * s.m / 64) + row / (run * runs_across) * run + row % run};
}

// A lane has a whole row. Each 16 lanes have a copy of the inputs, which counts as a block here, and make their part of
// the result from it. rocWMMA relies on that, and gives the copies different orders of k.
Slot rdna3_input(const Shape&, int, int block, int row, int k) { return {row + 16 * block, k}; }

// A result of 16 bits has half a register.
Slot rdna3_output(const Shape& s, int block, int row, int column) {
  return {row % s.blocks == block ? column + 16 * block : no_slot, row / s.blocks * (32 / s.result.bits)};
}

// A wave of 64 moves the second half of what a lane has in a wave of 32 to the lane that is 32 higher.
Slot halved(Slot slot, int elements) {
  const int own = rocm_cpu_module.wave_size == 64 ? elements / 2 : elements;
  return {slot.lane + slot.element / own * 32, slot.element % own};
}

Slot rdna4_input(const Shape& s, int bits, int, int row, int k) {
  const int run = bits == 16 ? 4 : s.k / 2;
  const Slot slot{row + 16 * (k / run % 2), k / (2 * run) * run + k % run};
  return s.k * bits == 64 ? slot : halved(slot, s.k / 2);
}

Slot rdna4_output(const Shape&, int, int row, int column) { return halved({column + 16 * (row / 8), row % 8}, 8); }

constexpr struct {
  const char* target;
  const char* start;
  Layout layout;
} families[] = {
    {"gfx9", "amdgcn.mfma.", {cdna_input, cdna_output}},
    {"gfx11", "amdgcn.wmma.", {rdna3_input, rdna3_output}},
    {"gfx120", "amdgcn.wmma.", {rdna4_input, rdna4_output}},
    {"gfx12-generic", "amdgcn.wmma.", {rdna4_input, rdna4_output}},
};

// What the other operands of one call say.
struct Modifiers {
  int a = 0, b = 1, c = 2;  // The places of the matrices among the operands.
  Format a_format, b_format;
  int broadcast_size = 0, broadcast_block = 0, b_pattern = 0, negated = 0, half = 0;
  bool clamps = false;

  Modifiers(const Shape& shape, const Call& call) : a_format(shape.a), b_format(shape.b) {
    if (shape.scaled) {
      const Format formats[] = {fp8(), bf8(), fp6, bf6, fp4};
      a_format = formats[call.get(3) % 5];
      b_format = formats[call.get(4) % 5];
    } else if (shape.mfma && shape.result.bits == 64) {
      negated = target_is("gfx90a") ? 0 : call.get(5);
    } else if (shape.mfma) {
      broadcast_size = call.get(3), broadcast_block = call.get(4), b_pattern = call.get(5);
    } else if (shape.result.kind == Format::is_signed) {
      a = 1, b = 3, c = 4, clamps = call.get<bool>(5);
      a_format.kind = call.get<bool>(0) ? Format::is_signed : Format::is_unsigned;
      b_format.kind = call.get<bool>(2) ? Format::is_signed : Format::is_unsigned;
    } else if (shape.result.bits == 16 && rocm_cpu_module.generation == 11) {
      half = call.get<bool>(3);
    }
  }

  int a_block(int block) const {
    return broadcast_size ? (block >> broadcast_size << broadcast_size) + broadcast_block : block;
  }

  int b_lane(int lane) const {
    const int lanes[] = {lane, lane % 32, lane % 32 + 32, (lane + 16) % 64};
    return b_pattern < 4 ? lanes[b_pattern] : lane % 16 + 16 * (b_pattern % 4);
  }
};

// Each 32 elements of a row have a power of two, in a byte that the operand before it chooses.
double block_scale(const Group& group, const Shape& shape, int operand, int row, int k) {
  const Call& call = group.call(row + shape.m * (k / 32));
  const int exponent = field(call.get(operand), 8 * (call.get(operand - 1) & 3), 8, false);
  // LLVM chooses the instruction without scales if both are the constant 0.
  if (call.get(6) == 0 && call.get(8) == 0) return 1;
  return exponent == 0xff ? NAN : std::ldexp(1, exponent - 127);
}

void multiply(const Group& group) {
  const Shape& shape = *static_cast<const Shape*>(group.first().intrinsic.row);
  if (__builtin_popcountll(group.mask) != int(rocm_cpu_module.wave_size)) {
    fail("only %d lanes of its wave reach a matrix instruction, which uses the registers of all %u.",
         __builtin_popcountll(group.mask), rocm_cpu_module.wave_size);
  }
  const Modifiers how(shape, group.first());

  group.each([&](int lane) {
    std::memcpy(group.call(lane).places[0], group.call(lane).place(how.c), group.first().result_size());
  });
  for (int block = 0; block < shape.blocks; block++) {
    double a[2048], b[2048];
    for (int row = 0; row < shape.m; row++) {
      for (int k = 0; k < shape.k; k++) {
        const Slot in_a = shape.layout.input(shape, how.a_format.bits, how.a_block(block), row, k);
        const Slot in_b = shape.layout.input(shape, how.b_format.bits, block, row, k);
        const int at = row * shape.k + k;
        a[at] = how.a_format.get(group.call(in_a.lane % 64).place(how.a), in_a.element);
        b[at] = how.b_format.get(group.call(how.b_lane(in_b.lane)).place(how.b), in_b.element);
        if ((how.negated ^ how.negated >> 1) & 1) a[at] = -a[at];
        if (shape.scaled) a[at] *= block_scale(group, shape, 6, row, k), b[at] *= block_scale(group, shape, 8, row, k);
      }
    }
    for (int row = 0; row < shape.m; row++) {
      for (int column = 0; column < shape.m; column++) {
        const Slot out = shape.layout.output(shape, block, row, column);
        if (out.lane == no_slot) continue;
        void* elements = group.call(out.lane).places[0];
        double sum = shape.result.get(elements, out.element + how.half) * (how.negated & 4 ? -1 : 1);
        for (int k = 0; k < shape.k; k++) sum += a[row * shape.k + k] * b[column * shape.k + k];
        shape.result.set(elements, out.element + how.half,
                         how.clamps ? std::clamp<double>(sum, INT32_MIN, INT32_MAX) : sum);
      }
    }
  }
}

}  // namespace

// A name goes on like f32.16x16x32.fp8.bf8, with the result's format, the sizes, and one or two formats of the inputs.
void look_up_matrix(Intrinsic& intrinsic, const char* name) {
  for (const auto& family : families) {
    if (!target_is(family.target) || !skip(name, family.start)) continue;
    Shape shape{};
    shape.layout = family.layout;
    shape.mfma = family.layout.input == cdna_input;
    shape.scaled = skip(name, "scale.");
    shape.result = format_named(name);
    int length = 0;
    if (std::sscanf(name, "%*[^.].%dx%*dx%d%n", &shape.m, &shape.k, &length) != 2) return;
    skip(name += length, ".");
    shape.a = shape.b = shape.scaled ? fp8() : format_named(name);
    if (skip(name, "fp8.") || skip(name, "bf8.")) shape.b = format_named(name);
    if (!shape.result.bits || !shape.a.bits || !shape.b.bits) return;
    shape.blocks = shape.mfma ? intrinsic.sizes[0] * 8 * 64 / (shape.result.bits * shape.m * shape.m)
                   : family.layout.input == rdna3_input ? rocm_cpu_module.wave_size / 16
                                                        : 1;
    intrinsic.row = new Shape(shape);
    intrinsic.collective = multiply;
    return;
  }
}

}  // namespace rocm_cpu
