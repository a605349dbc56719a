#include "block.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "intrinsics.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

// A wave keeps its turn as long as it can, so that a missing barrier shows.
constexpr uint64_t steps_of_a_wave = 100000, steps_of_a_block = 1000000;
// A block gives up its turn after so many passes through its waves in which it only waits, or waits and works.
// A turn costs time too, so where few lanes wait, they read some more.
constexpr int idle_passes = 8, mixed_passes = 1024;
constexpr uint64_t idle_reads = 256;

int compare(const Lane& one, const Lane& other) {
  for (size_t i = 0;; i++) {
    const bool deeper = i < one.calls.size(), other_deeper = i < other.calls.size();
    const uint32_t site = deeper ? one.calls[i] : one.site, other_site = other_deeper ? other.calls[i] : other.site;
    if (site != other_site) return site < other_site ? -1 : 1;
    if (!deeper || !other_deeper) return 0;
  }
}

uint64_t hindmost(const Wave& wave) {
  uint64_t mask = 0;
  const Lane* lowest = &wave.lanes[__builtin_ctzll(wave.live)];
  Group{wave.lanes, wave.live}.each([&](int index) {
    const Lane& lane = wave.lanes[index];
    const int64_t order = wave.open_calls ? compare(lane, *lowest) : int64_t(lane.site) - lowest->site;
    if (order < 0) {
      lowest = &lane;
      mask = 0;
    }
    if (order <= 0) mask |= 1ull << index;
  });
  return mask;
}

}  // namespace

Block::Block(Machine& machine, Launch& launch) : machine(machine), launch(launch), lanes_(launch.call.threads()) {
  const unsigned wave_size = rocm_cpu_module.wave_size;
  machine.stacks.prepare(lanes_.size());
  waves.resize((lanes_.size() + wave_size - 1) / wave_size);
  for (unsigned i = 0; i < lanes_.size(); i++) {
    Lane& lane = lanes_[i];
    lane.thread = index_of(i, launch.call.block);
    lane.number = i;
    lane.index = i % wave_size;
    lane.wave = &waves[machine.reverses_order ? waves.size() - 1 - i / wave_size : i / wave_size];
    lane.wave->lanes = &lane - lane.index;
    lane.wave->number = i / wave_size;
    lane.wave->all |= 1ull << lane.index;
  }
}

void Block::start(uint64_t new_number) {
  number = new_number;
  index = index_of(number, launch.call.grid);
  polls.clear();
  waits_ = false;
  waiting_lane_ = nullptr;
  move_in();
  for (Lane& lane : lanes_) {
    lane.kept.clear();
    lane.arrays.clear();
    lane.unset_code = 0;
    machine.stacks.start(lane, start_lane);
  }
  for (Wave& wave : waves) wave.due = wave.live = wave.all;
  machine.tell(&Observer::block_starts, *this);
}

void Block::start_lane() {
  const Launch& launch = running->launch;
  reinterpret_cast<void (*)(const void*)>(launch.call.kernel->address)(launch.arguments());
  lane().wave->live &= ~(1ull << lane().index);
  rocm_cpu_meet(Lane::has_ended);
}

void Block::move_in() {
  if (machine.block_in_place && machine.block_in_place != this) machine.block_in_place->move_out();
  machine.block_in_place = this;
  launch.move_in();
  rocm_cpu_running.block = index;
  const char* bytes = saved_bytes_.data();
  for (const Saved& saved : saved_) {
    std::memcpy(saved.place, bytes, saved.size);
    bytes += saved.size;
  }
  saved_.clear();
  saved_bytes_.clear();
}

void Block::move_out() {
  for (const Lane& lane : lanes_) {
    const size_t used = machine.stacks.top(lane) - static_cast<char*>(lane.stack_pointer);
    if (lane.site == Lane::has_ended) continue;
    saved_.push_back({lane.stack_pointer, used});
    if (machine.stacks.shadow) saved_.push_back({machine.stacks.shadow_of(lane.stack_pointer), used});
  }
  for (const Region* region : launch.shared) {
    saved_.push_back({region->address(), region->size});
    if (region->shadow) saved_.push_back({region->shadow.get(), region->size});
  }
  for (const Saved& saved : saved_) {
    const char* bytes = static_cast<char*>(saved.place);
    saved_bytes_.insert(saved_bytes_.end(), bytes, bytes + saved.size);
  }
  launch.spoil_shared();
}

bool Block::take_turn() {
  move_in();
  running = this;
  machine.tell(&Observer::turn_begins, *this);
  machine.rereads.forget();
  polls.begin_turn();
  uint64_t steps = 0, reads = 0;
  int idle = 0, mixed = 0;
  bool ended = false, waits = false;
  while (!ended && !waits && mixed < mixed_passes && steps < steps_of_a_block) {
    bool waited = false, news = false, busy = false;
    ended = true;
    for (Wave& wave : waves) {
      const Polls::Verdict seen = run(wave, steps);
      waited |= seen.repeats > 0;
      reads += seen.repeats;
      news |= seen.news;
      busy |= wave.live && !wave.at_barrier;
      ended &= !wave.live;
    }
    if (!busy && !ended) {
      machine.tell(&Observer::barrier_opens, *this);
      machine.rereads.forget();
      for (Wave& wave : waves) wave.at_barrier = false;
    }
    mixed += waited;
    idle = news ? 0 : idle + waited;
    waits = idle >= idle_passes && reads >= idle_reads;
    if (news) machine.note_progress();
  }
  running = nullptr;
  if (waits && !ended) {
    const char* stack = static_cast<char*>(waiting_lane_->stack_pointer);
    const size_t digest = std::hash<std::string_view>()({stack, size_t(machine.stacks.top(*waiting_lane_) - stack)});
    if (std::exchange(digest_, digest) != digest && waits_) machine.note_counting();
  }
  waits_ = waits;
  if (!mixed) machine.note_progress();
  if (ended) {
    launch.spoil_shared();
    machine.block_in_place = nullptr;
  }
  return ended;
}

// Runs a wave until it has ended or waits, and says what it has seen.
Polls::Verdict Block::run(Wave& wave, uint64_t& steps) {
  Polls::Verdict all{};
  machine.rereads.close();
  // There is one packet for calls to the host, so a wave goes on while it has that.
  for (const uint64_t last = steps + steps_of_a_wave;
       wave.live && !wave.at_barrier && ((steps < last && !all.repeats) || machine.hostcalls.is_busy()); steps++) {
    Lane* first = &wave.lanes[__builtin_ctzll(wave.due)];
    step(wave);
    const Polls::Verdict seen = polls.end_step();
    all.news |= seen.news;
    if (seen.repeats) {
      all.repeats += seen.repeats;
      waiting_lane_ = first;
      machine.note_waiting(seen.repeats);
    }
  }
  return all;
}

void Block::run_lanes(const Group& group) {
  Lane* last = &scheduler_;
  group.each([&](int due) { last = last->next = &group.lanes[due]; });
  last->next = rocm_cpu_running.lane = &scheduler_;
  lanes_run_ = true;
  rocm_cpu_meet(0);
  lanes_run_ = false;
}

void Block::on_stack_of_lane(const std::function<void()>& act) {
  if (lanes_run_) return act();
  static const std::function<void()>* pending;
  pending = &act;
  Lane& stopped = lane();
  move_in();
  Stacks::interpose(stopped, [] {
    (*pending)();
    rocm_cpu_meet(lane().site);
  });
  run_lanes({&stopped, 1});
  rocm_cpu_running.lane = &stopped;
}

// Runs each lane that is due to its next site, and then finds those that go next.
void Block::step(Wave& wave) {
  machine.clock++;
  run_lanes({wave.lanes, wave.due});
  if (!wave.live) return;
  wave.due = hindmost(wave);
  const Lane& first = *(rocm_cpu_running.lane = &wave.lanes[__builtin_ctzll(wave.due)]);
  if (first.site % contract::site_step == contract::collective_site) {
    first.call->intrinsic.collective({wave.lanes, wave.due});
  } else if (first.site % contract::site_step == contract::barrier_site) {
    wave.at_barrier = true;
    machine.tell(&Observer::barrier_reached, *this, wave);
  }
}

bool Block::point_at_waiting_lane() {
  if (!waiting_lane_) return false;
  running = this;
  rocm_cpu_running.lane = waiting_lane_;
  return true;
}

// These are around each call of a function in the device code.
extern "C" void rocm_cpu_enter(uint32_t site) {
  Block::lane().calls.push_back(site);
  Block::lane().wave->open_calls++;
}

extern "C" void rocm_cpu_leave() {
  Lane& lane = Block::lane();
  lane.calls.pop_back();
  lane.wave->open_calls--;
  while (!lane.arrays.empty() && lane.arrays.back().depth > lane.calls.size()) lane.arrays.pop_back();
}

}  // namespace rocm_cpu
