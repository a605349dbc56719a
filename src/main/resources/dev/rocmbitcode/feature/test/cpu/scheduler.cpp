// Runs the blocks of a grid one after another, the waves of a block in turns, and the lanes of a wave in step.
#include <algorithm>
#include <cstdlib>

#include "runtime.h"

namespace rocm_cpu {

Running running;

namespace {

// A wave keeps its turn as long as it can, so that a missing barrier shows.
constexpr int steps_in_a_turn = 100000;

struct Wave {
  Lane* lanes;
  uint64_t all, live, due;
  bool at_barrier;
};

void* scheduler_stack;
Lane* block_lanes;

void start_lane() {
  reinterpret_cast<void (*)(void**)>(running.launch->kernel->address)(running.launch->arguments);
  running.lane->ended = true;
  rocm_cpu_switch(&running.lane->stack_pointer, scheduler_stack);
}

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

[[noreturn]] void fail_at_barrier(Lane& waiting, const Lane& absent) {
  running.lane = &waiting;
  fail("it waits at a barrier that thread (%u, %u, %u) never reaches, as that %s. Every thread of a block must reach "
       "each __syncthreads().",
       absent.thread.x, absent.thread.y, absent.thread.z, absent.ended ? "has ended" : "took another branch");
}

void step(Wave& wave) {
  running.clock++;
  Group{wave.lanes, wave.due}.each([&](int index) {
    running.lane = &wave.lanes[index];
    rocm_cpu_switch(&scheduler_stack, running.lane->stack_pointer);
    if (running.lane->ended) wave.live &= ~(1ull << index);
  });
  if (!wave.live) return;
  const Group group = hindmost(wave);
  wave.due = group.mask;
  running.lane = &wave.lanes[__builtin_ctzll(group.mask)];
  wave.at_barrier = running.lane->collective == barrier;
  if (wave.at_barrier && group.mask != wave.all) {
    fail_at_barrier(*running.lane, wave.lanes[__builtin_ctzll(wave.all & ~group.mask)]);
  }
  if (running.lane->collective) running.lane->collective(group);
}

void run_block(std::vector<Wave>& waves) {
  while (true) {
    Wave *waiting = nullptr, *ended = nullptr;
    bool busy = false;
    for (Wave& wave : waves) {
      for (int steps = 0; steps < steps_in_a_turn && wave.live && !wave.at_barrier && !wave_waits(); steps++) step(wave);
      if (!end_turn()) return;
      if (!wave.live) ended = &wave;
      if (wave.at_barrier) waiting = &wave;
      busy |= wave.live && !wave.at_barrier;
    }
    if (busy) continue;
    if (!waiting) return;
    if (ended) fail_at_barrier(waiting->lanes[0], ended->lanes[0]);
    for (Wave& wave : waves) wave.at_barrier = false;
  }
}

std::vector<Wave> new_waves(Triple block) {
  static const bool reversed = std::getenv("ROCM_CPU_REVERSE_WAVES");
  const unsigned size = rocm_cpu_module.wave_size;
  std::vector<Wave> waves;
  for (unsigned i = 0; i < block.x * block.y * block.z; i++) {
    Lane& lane = block_lanes[i];
    lane.thread = {i % block.x, i / block.x % block.y, i / block.x / block.y};
    lane.number = i;
    lane.index = i % size;
    lane.position.clear();
    lane.ended = false;
    lane.stack_pointer = new_fiber(i, start_lane);
    if (lane.index == 0) waves.push_back({&lane, 0, 0, 0, false});
    waves.back().due = waves.back().live = waves.back().all |= 1ull << lane.index;
  }
  if (reversed) std::reverse(waves.begin(), waves.end());
  return waves;
}

}  // namespace

void run(const Launch& launch) {
  if (!block_lanes) block_lanes = new Lane[most_threads];
  running.launch = &launch;
  Triple& block = running.block;
  for (block.z = 0; block.z < launch.grid.z; block.z++) {
    for (block.y = 0; block.y < launch.grid.y; block.y++) {
      for (block.x = 0; block.x < launch.grid.x; block.x++) {
        start_block(launch.dynamic_shared_size);
        std::vector<Wave> waves = new_waves(launch.block);
        run_block(waves);
        running.lane = nullptr;
        end_block();
      }
    }
  }
  end_launch();
}

void meet(Collective collective, const Call* call) {
  running.lane->collective = collective;
  running.lane->call = call;
  rocm_cpu_switch(&running.lane->stack_pointer, scheduler_stack);
}

// The scheduler knows a barrier by this function's address.
void barrier(const Group&) { note_barrier(); }

}  // namespace rocm_cpu

// These are around each call in the device code.
extern "C" void rocm_cpu_enter(uint32_t site) { rocm_cpu::running.lane->position.push_back(site); }
extern "C" void rocm_cpu_leave() { rocm_cpu::running.lane->position.pop_back(); }

// This starts each round of a loop. The site is 0 in the first, and else comes after all sites in the loop.
extern "C" void rocm_cpu_round(uint32_t site) {
  if (!site) return;
  rocm_cpu_enter(site);
  rocm_cpu::meet();
  rocm_cpu_leave();
}
