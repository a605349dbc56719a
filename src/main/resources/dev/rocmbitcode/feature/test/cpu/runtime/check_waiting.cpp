// Tells a wave that is waiting from one that is working, and finds out what a block that never goes on is waiting for.
#include <algorithm>
#include <map>

#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

class WaitingCheck : public Observer {
  // A block is stuck after about a second of reading the same values. Once one is, the others get much less time.
  static constexpr uint64_t first_patience = 10000000, later_patience = 20000;
  static constexpr int cost_of_a_turn = 8;
  // No GPU runs more blocks at once.
  static constexpr int most_stuck_blocks = 10000;

  struct Sighting {
    const void* address;
    uint64_t size, value;
  };

  // What each lane last saw at some sites. It is kept once the kernel has made an atomic or volatile access.
  Sighting sightings_[contract::most_threads][32] = {};
  // What the stuck blocks were reading, other than their shared memory.
  std::map<const void*, Sighting> awaited_;
  bool kernel_polls_ = false;
  uint64_t waited_ = 0, patience_ = first_patience;
  int stuck_blocks_ = 0;
  Triple first_stuck_block_;
  Lane first_stuck_lane_;

  static Sighting sight(const void* address, uint64_t size) {
    Sighting now{address, size, 0};
    std::memcpy(&now.value, address, std::min<uint64_t>(size, sizeof now.value));
    return now;
  }

  void accessing(Block& block, const Access& access) override {
    const bool polls = access.flags & contract::polls;
    if (access.flags & contract::unchanging || !(kernel_polls_ |= polls)) return;
    const Sighting now = sight(access.address, access.size);
    Sighting& last = sightings_[block.lane->number][block.lane->position.back() % 32];
    if (last.address != now.address || last.value != now.value) {
      waited_ = 0;
    } else if (polls) {
      block.ends_turn = true;
      if (++waited_ > patience_ - later_patience / 2 && access.region->kind != Region::shared)
        awaited_[now.address] = now;
    }
    last = now;
  }

  void barrier_reached(Block&, const Wave&) override { waited_ += cost_of_a_turn; }

  // The later blocks run without a stuck one, to see whether one of them does what it waits for.
  void turn_ended(Block& block) override {
    block.abandoned = block.ends_turn && (waited_ += cost_of_a_turn) > patience_;
    if (block.abandoned && stuck_blocks_++ == 0) {
      first_stuck_block_ = block.index;
      first_stuck_lane_ = *block.lane;
      patience_ = later_patience;
    }
  }

  void block_ended(Block& block) override {
    waited_ = 0;
    if (stuck_blocks_ == 0) return;
    for (const auto& [address, seen] : awaited_) {
      if (sight(address, seen.size).value == seen.value) continue;
      point_at_first_stuck(block.device, block.launch);
      unsupported("blocks that wait for each other, as this one does for a later one");
    }
    if (awaited_.empty() || stuck_blocks_ == most_stuck_blocks) launch_ended(block.device, block.launch);
  }

  void launch_ended(Device& device, const Launch& launch) override {
    kernel_polls_ = false;
    if (stuck_blocks_ == 0) return awaited_.clear();
    point_at_first_stuck(device, launch);
    for (const auto& [address, seen] : awaited_) {
      if (device.memory.at(address)->side == Region::host)
        unsupported("a kernel that waits for the host, as this one seems to");
    }
    fail(
        "it waits for a value that nothing is left to change, and has read it about a million times. The lanes of a "
        "wave cannot wait for each other, and no later kernel runs before this one has ended.");
  }

  void point_at_first_stuck(Device& device, const Launch& launch) {
    Block::running = new Block(device, launch, first_stuck_block_);
    Block::running->lane = &first_stuck_lane_;
  }
};

}  // namespace

Observer* new_waiting_check() { return new WaitingCheck; }

}  // namespace rocm_cpu
