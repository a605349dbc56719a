// Tells a wave that is waiting from one that is working, and finds out what a block that never goes on is waiting for.
#include <algorithm>
#include <map>

#include "runtime.h"

namespace rocm_cpu {
namespace {

// A block is stuck after about a second of reading the same values. Once one is, the others get much less time.
constexpr uint64_t first_patience = 10000000, later_patience = 20000;
constexpr int cost_of_a_turn = 8;
// No GPU runs more blocks at once.
constexpr int most_stuck_blocks = 10000;

struct Sighting {
  const void* address;
  uint64_t size, value;
};

// What each lane last saw at some sites. It is kept once the kernel has made an atomic or volatile access.
Sighting sightings[most_threads][32];
bool kernel_polls, polled_in_vain;
uint64_t waited, patience = first_patience;

int stuck_blocks;
Triple first_stuck_block, first_stuck_thread;

// What the stuck blocks were reading, other than their shared memory.
std::map<const void*, Sighting>& awaited() {
  static auto& places = *new std::map<const void*, Sighting>;
  return places;
}

Sighting sight(const void* address, uint64_t size) {
  Sighting now{address, size, 0};
  std::memcpy(&now.value, address, std::min<uint64_t>(size, sizeof now.value));
  return now;
}

void point_at_first_stuck() {
  static Lane lane;
  lane.thread = first_stuck_thread;
  running.lane = &lane;
  running.block = first_stuck_block;
}

}  // namespace

void note_access(const void* address, uint64_t size, bool polls) {
  if (!(kernel_polls |= polls)) return;
  const Sighting now = sight(address, size);
  Sighting& last = sightings[running.lane->number][running.lane->position.back() % 32];
  if (last.address != now.address || last.value != now.value) {
    waited = 0;
  } else if (polls) {
    polled_in_vain = true;
    if (++waited > patience - later_patience / 2 && region_at(address)->kind != Region::shared) awaited()[address] = now;
  }
  last = now;
}

void note_barrier() { waited += cost_of_a_turn; }

bool wave_waits() { return polled_in_vain; }

bool end_turn() {
  if (!polled_in_vain) return true;
  polled_in_vain = false;
  if ((waited += cost_of_a_turn) <= patience) return true;
  if (stuck_blocks++ == 0) {
    first_stuck_block = running.block;
    first_stuck_thread = running.lane->thread;
    patience = later_patience;
  }
  return false;
}

void end_block() {
  waited = 0;
  if (stuck_blocks == 0) return;
  for (const auto& [address, seen] : awaited()) {
    if (sight(address, seen.size).value == seen.value) continue;
    point_at_first_stuck();
    unsupported("blocks that wait for each other, as this one does for a later one");
  }
  if (awaited().empty() || stuck_blocks == most_stuck_blocks) end_launch();
}

void end_launch() {
  kernel_polls = false;
  if (stuck_blocks == 0) return awaited().clear();
  point_at_first_stuck();
  for (const auto& [address, seen] : awaited()) {
    if (region_at(address)->side == Region::host) unsupported("a kernel that waits for the host, as this one seems to");
  }
  fail("it waits for a value that nothing is left to change, and has read it about a million times. The lanes of a wave "
       "cannot wait for each other, and no later kernel runs before this one has ended.");
}

}  // namespace rocm_cpu
