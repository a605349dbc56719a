// The threads of a block, which are the lanes of its waves.
#pragma once

#include <cstddef>
#include <vector>

#include "module.h"
#include "trace.h"

namespace rocm_cpu {

struct Wave;

struct Lane {
  static constexpr uint32_t has_ended = UINT32_MAX;

  // A value that readlane may ask for after the lane has gone on.
  struct Kept {
    uint64_t slot, value;
  };

  // A variable on its stack.
  struct Array {
    const char* start;
    uint64_t size;
    size_t depth;  // Of calls.
  };

  // rocm_cpu_meet uses the first three, and device code the fourth.
  void* stack_pointer;
  Lane* next;  // The one to run when this one stops.
  // The site where it waits. Sites are numbered in the order in which a wave reaches them, so the lanes with the lowest
  // go on, and the others wait for them. The two lowest bits say what it waits for.
  uint32_t site;
  Triple thread;

  uint32_t number, index;       // In its block, and in its wave.
  std::vector<uint32_t> calls;  // The site of each call that it is in.
  Wave* wave;
  const Call* call;  // The intrinsic that it waits to do with the others.
  std::vector<Kept> kept;
  std::vector<Array> arrays;
  // Where it last read a value that nothing has set, and from what.
  Code unset_code;
  const char* unset_source;
  const Region* unset_region;

  void note_unset(Code code, const char* source, const Region* region = nullptr) {
    unset_code = code, unset_source = source, unset_region = region;
  }
};

static_assert(offsetof(Lane, thread) == contract::thread_offset);

// The lanes of a wave that are at the same place, which the GPU has in its EXEC mask.
struct Group {
  Lane* lanes;
  uint64_t mask;

  bool has(int lane) const { return lane >= 0 && lane < 64 && (mask >> lane & 1); }
  const Call& call(int lane) const { return *lanes[lane].call; }
  const Call& first() const { return call(__builtin_ctzll(mask)); }
  template <typename Visit>
  void each(Visit visit) const {
    for (uint64_t rest = mask; rest; rest &= rest - 1) visit(__builtin_ctzll(rest));
  }
};

struct Wave {
  Lane* lanes;
  uint64_t all, live, due;  // Masks of its lanes: those that exist, have not ended, and go next.
  int open_calls;           // Of all its lanes.
  bool at_barrier;
  uint32_t number;
};

}  // namespace rocm_cpu
