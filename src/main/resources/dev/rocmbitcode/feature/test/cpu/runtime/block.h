// A block of threads, with its waves and lanes.
#pragma once

#include <vector>

#include "module.h"

namespace rocm_cpu {

class Device;

struct Triple {
  uint32_t x, y, z;
};

struct Launch {
  const Symbol* kernel;
  Triple grid, block;
  void** arguments;
  uint64_t dynamic_shared_size;
  const void* dispatch_packet;
  const void* implicit_arguments;
};

struct Lane {
  Triple thread;
  uint32_t number, index;  // In its block, and in its wave.
  // The site that it is at, after the site of each call that it is in. Sites are numbered in the order in which a wave
  // reaches them, so the lanes with the lowest position go on, and the others wait for them.
  std::vector<uint32_t> position;
  Collective collective;
  const Call* call;
  void* stack_pointer;
  bool ended;
};

// The lanes of a wave that are at the same position, which the GPU has in its EXEC mask.
struct Group {
  const Lane* lanes;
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
  bool at_barrier;
};

// Runs its waves in turns, and the lanes of a wave in step.
class Block {
 public:
  // The block whose kernel this thread is running, or null in host code.
  static inline thread_local Block* running;

  Device& device;
  const Launch& launch;
  const Triple index;
  std::vector<Wave> waves;
  Lane* lane = nullptr;    // The lane that is running, or that a message is about.
  bool ends_turn = false;  // An observer sets this to let the next wave run.
  bool abandoned = false;  // An observer sets this to let the next block run.

  Block(Device& device, const Launch& launch, Triple index);
  void run();

  // The running lane calls these.

  // Waits for the lanes that are behind. Then the collective, if there is one, is done for all that came here.
  void meet(Collective collective = nullptr, const Call* call = nullptr);
  void wait_at_barrier();
  void access(const void* address, uint64_t size, uint32_t flags);

 private:
  void* scheduler_stack_;

  static void start_lane();
  void step(Wave& wave);
  bool run_to_barrier();
};

}  // namespace rocm_cpu
