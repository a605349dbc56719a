#include "block.h"

#include <algorithm>

#include "device.h"

namespace rocm_cpu {
namespace {

// A wave keeps its turn as long as it can, so that a missing barrier shows.
constexpr int steps_in_a_turn = 100000;

int compare(const std::vector<uint32_t>& one, const std::vector<uint32_t>& other) {
  for (size_t i = 0; i < one.size() && i < other.size(); i++) {
    if (one[i] != other[i]) return one[i] < other[i] ? -1 : 1;
  }
  return int(one.size()) - int(other.size());
}

Group hindmost(const Wave& wave) {
  Group group{wave.lanes, 0};
  const Lane* lowest = nullptr;
  Group{wave.lanes, wave.live}.each([&](int index) {
    const int order = lowest ? compare(wave.lanes[index].position, lowest->position) : -1;
    if (order < 0) {
      lowest = &wave.lanes[index];
      group.mask = 0;
    }
    if (order <= 0) group.mask |= 1ull << index;
  });
  return group;
}

// The scheduler knows a barrier by this function's address.
void barrier(const Group&) {}

}  // namespace

Block::Block(Device& device, const Launch& launch, Triple index) : device(device), launch(launch), index(index) {
  const Triple size = launch.block;
  for (unsigned i = 0; i < size.x * size.y * size.z; i++) {
    Lane& next = device.lanes[i];
    next.thread = {i % size.x, i / size.x % size.y, i / size.x / size.y};
    next.number = i;
    next.index = i % rocm_cpu_module.wave_size;
    next.position.clear();
    next.ended = false;
    next.stack_pointer = device.stacks.start(i, start_lane);
    if (next.index == 0) waves.push_back({&next, 0, 0, 0, false});
    waves.back().due = waves.back().live = waves.back().all |= 1ull << next.index;
  }
  if (device.reverses_waves) std::reverse(waves.begin(), waves.end());
}

void Block::start_lane() {
  Block& block = *running;
  reinterpret_cast<void (*)(void**)>(block.launch.kernel->address)(block.launch.arguments);
  block.lane->ended = true;
  rocm_cpu_switch(&block.lane->stack_pointer, block.scheduler_stack_);
}

void Block::run() {
  running = this;
  while (run_to_barrier()) {
    device.tell(&Observer::barrier_opens, *this);
    for (Wave& wave : waves) wave.at_barrier = false;
  }
  device.tell(&Observer::block_ended, *this);
  running = nullptr;
}

// Runs each wave until it has ended or waits at a barrier, and tells whether any waits.
bool Block::run_to_barrier() {
  bool busy = true, waiting = false;
  while (busy) {
    busy = false;
    for (Wave& wave : waves) {
      ends_turn = false;
      for (int steps = 0; steps < steps_in_a_turn && wave.live && !wave.at_barrier && !ends_turn; steps++) step(wave);
      device.tell(&Observer::turn_ended, *this);
      if (abandoned) return false;
      waiting |= wave.at_barrier;
      busy |= wave.live && !wave.at_barrier;
    }
  }
  return waiting;
}

void Block::step(Wave& wave) {
  device.clock++;
  Group{wave.lanes, wave.due}.each([&](int due) {
    lane = &wave.lanes[due];
    rocm_cpu_switch(&scheduler_stack_, lane->stack_pointer);
    if (lane->ended) wave.live &= ~(1ull << due);
  });
  if (!wave.live) return;
  const Group group = hindmost(wave);
  wave.due = group.mask;
  lane = &wave.lanes[__builtin_ctzll(group.mask)];
  wave.at_barrier = lane->collective == barrier;
  if (wave.at_barrier) device.tell(&Observer::barrier_reached, *this, wave);
  if (lane->collective) lane->collective(group);
}

void Block::meet(Collective collective, const Call* call) {
  lane->collective = collective;
  lane->call = call;
  rocm_cpu_switch(&lane->stack_pointer, scheduler_stack_);
}

void Block::wait_at_barrier() { meet(barrier); }

// A wave makes an access for all its lanes before it makes the next, and code may rely on that.
void Block::access(const void* address, uint64_t size, uint32_t flags) {
  if (size == 0 || device.stacks.is_own(address)) return;
  if (!(flags & contract::unchanging)) meet();
  const Access access{address, size, flags, device.memory.holder(address, size, lane->position.back())};
  device.tell(&Observer::accessing, *this, access);
}

// These are around each call in the device code.
extern "C" void rocm_cpu_enter(uint32_t site) { Block::running->lane->position.push_back(site); }
extern "C" void rocm_cpu_leave() { Block::running->lane->position.pop_back(); }

// This starts each round of a loop. The site is 0 in the first, and else comes after all sites in the loop.
extern "C" void rocm_cpu_round(uint32_t site) {
  if (!site) return;
  rocm_cpu_enter(site);
  Block::running->meet();
  rocm_cpu_leave();
}

// This is before each access in the device code that may be to other than private memory.
extern "C" void rocm_cpu_access(uint32_t site, const void* address, uint64_t size, uint32_t flags) {
  rocm_cpu_enter(site);
  Block::running->access(address, size, flags);
  rocm_cpu_leave();
}

}  // namespace rocm_cpu
