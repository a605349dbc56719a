// The intrinsics that move values between the lanes of a wave. They follow LLVM's IntrinsicsAMDGPU.td, and the chapters
// on DPP, DS_SWIZZLE and the permutes in AMD's instruction set manuals for CDNA 2 and RDNA 3.
#include "ending.h"
#include "intrinsics.h"
#include "memory.h"

namespace rocm_cpu {
namespace {

constexpr int no_lane = -1;

void take(const Call& call, const Call& from, int operand) {
  std::memcpy(call.places[0], from.places[operand + 1], call.result_size());
  call.unset[0] = from.unset[operand + 1];
  call.took_from_inactive = false;
  const Lane& source = from.lane;
  if (call.unset[0] && source.unset_code)
    call.lane.note_unset(source.unset_code, source.unset_source, source.unset_region);
}

void fill(const Call& call, int byte, bool is_set) {
  std::memset(call.places[0], byte, call.result_size());
  call.unset[0] = is_set ? 0 : UINT64_MAX;
  call.took_from_inactive = !is_set;
}

// The register of a lane that is switched off holds whatever it held.
void take_or_garbage(const Group& group, int lane, int source, int operand) {
  group.has(source) ? take(group.call(lane), group.call(source), operand) : fill(group.call(lane), garbage, false);
}

// What goes through the LDS hardware reads 0 from such a lane. HIP does not promise that for a shuffle.
void take_or_zero(const Group& group, int lane, int source, int operand) {
  group.has(source) ? take(group.call(lane), group.call(source), operand) : fill(group.call(lane), 0, false);
}

template <typename Test>
void ballot(const Group& group, Test test) {
  uint64_t mask = 0;
  group.each([&](int lane) { mask |= uint64_t(test(group.call(lane))) << lane; });
  group.each([&](int lane) { group.call(lane).give(mask); });
}

void read_exec(const Group& group) {
  ballot(group, [](const Call&) { return true; });
}

// The third operand is one of LLVM's predicates, which go from eq at 32 through ne, ugt, uge, ult and ule to the
// signed.
bool compare_integers(const Call& call) {
  const uint32_t predicate = call.get(2) - 32;
  const auto widened = [&](int operand) {
    uint64_t value = 0;
    std::memcpy(&value, call.places[operand + 1], call.size(0));
    return value ^ uint64_t(predicate >= 6) << (8 * call.size(0) - 1);
  };
  const uint64_t a = widened(0), b = widened(1);
  const bool results[] = {a == b, a != b, a > b, a >= b, a < b, a <= b};
  return results[predicate >= 6 ? predicate - 4 : predicate];
}

// The bits of a predicate for floats say which results it accepts: equal, greater, less and unordered.
bool compare_reals(const Call& call) {
  const Real a = call.real(0), b = call.real(1);
  return call.get(2) >> (a == b ? 0 : a > b ? 1 : a < b ? 2 : 3) & 1;
}

int quad_permute(int lane, uint32_t pattern) { return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3); }

int dpp_source(int lane, uint32_t control) {
  const int row = lane & ~15, place = lane & 15, count = control & 15;
  if (control <= 0xff) return quad_permute(lane, control);
  switch (control & ~15u) {
    case 0x100:  // row_shl
      return place + count < 16 ? lane + count : no_lane;
    case 0x110:  // row_shr
      return place >= count ? lane - count : no_lane;
    case 0x120:  // row_ror
      return row | ((place - count) & 15);
    case 0x150:  // row_share, row_newbcast
      return row | count;
    case 0x160:  // row_xmask
      return lane ^ count;
  }
  switch (control) {
    case 0x130:  // wave_shl
      return lane + 1;
    case 0x134:  // wave_rol
      return (lane + 1) & 63;
    case 0x138:  // wave_shr
      return lane - 1;
    case 0x13c:  // wave_ror
      return (lane - 1) & 63;
    case 0x140:  // row_mirror
      return lane ^ 15;
    case 0x141:  // row_half_mirror
      return lane ^ 7;
    case 0x142:  // row_bcast:15
      return row ? row - 1 : lane;
    case 0x143:  // row_bcast:31
      return lane >= 32 ? 31 : lane;
  }
  unsupported("this DPP control");
}

// The source is followed by the control, the masks of rows and banks, and bound_ctrl. Before it is the old value, if
// there is one.
void dpp(const Group& group, int source_operand) {
  group.each([&](int lane) {
    const Call& call = group.call(lane);
    const int source = dpp_source(lane, call.get(source_operand + 1));
    const bool enabled = call.get(source_operand + 2) >> lane / 16 & call.get(source_operand + 3) >> lane / 4 % 4 & 1;
    if (enabled && (group.has(source) || call.get<bool>(source_operand + 4))) {
      group.has(source) ? take(call, group.call(source), source_operand) : fill(call, 0, true);
    } else {
      source_operand ? take(call, call, 0) : fill(call, garbage, false);
    }
  });
}

// The operands are the old value, the source, two words of selectors, fetch-inactive and bound_ctrl.
void permute_row(const Group& group, int other_row) {
  const uint64_t selectors = group.first().get(2) | uint64_t(group.first().get(3)) << 32;
  group.each([&](int lane) {
    const Call& call = group.call(lane);
    const int source = ((lane & ~15) ^ other_row) | (selectors >> 4 * (lane & 15) & 15);
    if (group.has(source) || call.get<bool>(4)) {
      take_or_garbage(group, lane, source, 1);
    } else {
      call.get<bool>(5) ? fill(call, 0, true) : take(call, call, 0);
    }
  });
}

void swizzle(const Group& group) {
  const uint32_t pattern = group.first().get(1);
  if (pattern >= 0xc000) unsupported("the rotate and FFT modes of ds_swizzle");
  group.each([&](int lane) {
    const int masked = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    take_or_zero(group, lane, pattern & 0x8000 ? quad_permute(lane, pattern) : masked, 0);
  });
}

// On gfx10 and gfx11 a permute stays within 32 lanes, even in a wave of 64.
int addressed_lane(const Group& group, int lane) {
  const bool halves = rocm_cpu_module.generation == 10 || rocm_cpu_module.generation == 11;
  const int reach = halves ? 32 : rocm_cpu_module.wave_size;
  return (lane & -reach) | (group.call(lane).get(0) / 4 % reach);
}

void permute_forward(const Group& group) {
  group.each([&](int lane) { fill(group.call(lane), 0, true); });
  group.each([&](int lane) {
    const int target = addressed_lane(group, lane);
    if (group.has(target)) take(group.call(target), group.call(lane), 1);
  });
}

// The hardware takes the lane's number from a scalar register, which the first active lane fills.
int named_lane(const Group& group) { return group.first().get(1) % rocm_cpu_module.wave_size; }

// It reads a register whether or not its lane is active. The third operand says where that lane has kept the value.
void read_lane(const Group& group) {
  const int source = named_lane(group);
  group.each([&](int lane) { take_or_garbage(group, lane, source, 0); });
  if (group.has(source) || !(group.lanes->wave->all >> source & 1)) return;
  for (const Lane::Kept& kept : group.lanes[source].kept) {
    if (kept.slot != group.first().get(2)) continue;
    group.each([&](int lane) {
      fill(group.call(lane), 0, true);
      group.call(lane).give(kept.value);
    });
  }
}

// It swaps the odd rows of the first operand with the even rows of the second, and gives both.
void swap_rows(const Group& group, int width) {
  group.each([&](int lane) {
    const Call& call = group.call(lane);
    const int moved = lane & width ? 0 : 1, other = lane ^ width;
    uint32_t pair[] = {call.get(0), call.get(1)};
    if (group.has(other)) {
      pair[moved] = group.call(other).get(1 - moved);
    } else if (call.get<bool>(2) || call.get<bool>(3)) {
      pair[moved] = call.get<bool>(2) ? 0x01010101 * garbage : 0;
    }
    call.give(pair[0] | uint64_t(pair[1]) << 32);
  });
}

}  // namespace

const std::vector<Meaning<Collective>>& cross_lane_intrinsics() {
  using G = const Group&;
  static const auto& table = *new std::vector<Meaning<Collective>>{
      {"amdgcn.ballot", [](G g) { ballot(g, [](const Call& call) { return call.get<bool>(0); }); }},
      {"amdgcn.icmp", [](G g) { ballot(g, compare_integers); }},
      {"amdgcn.fcmp", [](G g) { ballot(g, compare_reals); }},
      {"read_register.exec", read_exec},
      {"read_register.exec_lo", read_exec},
      {"read_register.exec_hi", [](G g) { g.each([&](int lane) { g.call(lane).give(g.mask >> 32); }); }},
      {"amdgcn.readfirstlane", [](G g) { g.each([&](int lane) { take(g.call(lane), g.first(), 0); }); }},
      {"amdgcn.readlane", read_lane},
      {"amdgcn.writelane",
       [](G g) {
         g.each([&](int lane) {
           lane == named_lane(g) ? take(g.call(lane), g.first(), 0) : take(g.call(lane), g.call(lane), 2);
         });
       }},
      {"amdgcn.ds.bpermute", [](G g) { g.each([&](int lane) { take_or_zero(g, lane, addressed_lane(g, lane), 1); }); }},
      {"amdgcn.ds.permute", permute_forward},
      {"amdgcn.ds.swizzle", swizzle},
      {"amdgcn.mov.dpp", [](G g) { dpp(g, 0); }},
      {"amdgcn.update.dpp", [](G g) { dpp(g, 1); }},
      {"amdgcn.mov.dpp8",
       [](G g) {
         g.each([&](int lane) { take_or_zero(g, lane, (lane & ~7) | (g.first().get(1) >> 3 * (lane & 7) & 7), 0); });
       }},
      {"amdgcn.permlane16", [](G g) { permute_row(g, 0); }},
      {"amdgcn.permlanex16", [](G g) { permute_row(g, 16); }},
      {"amdgcn.permlane16.swap", [](G g) { swap_rows(g, 16); }},
      {"amdgcn.permlane32.swap", [](G g) { swap_rows(g, 32); }},
      {"amdgcn.permlane64",
       [](G g) {
         g.each([&](int lane) { take_or_garbage(g, lane, lane ^ (rocm_cpu_module.wave_size / 64 * 32), 0); });
       }},
  };
  return table;
}

}  // namespace rocm_cpu
