#include "launch.h"

#include <cstdio>

#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

template <typename T>
void put(char* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

}  // namespace

Launch::Launch(Machine& machine, Device& device, const KernelCall& call)
    : device(device), call(call), operation(*machine.operation), machine_(machine) {
  machine.memory.add(&description_, sizeof description_, Region::variable, "the launch's description")->checked = false;
  machine.memory.add(arguments(), call.arguments.size(), Region::variable, "the kernel's arguments")->checked = false;
  describe();
  note_launch();
  machine.tell(&Observer::launch_begins, *this);
}

Launch::~Launch() {
  machine_.tell(&Observer::launch_ends, *this);
  machine_.memory.remove(&description_);
  machine_.memory.remove(arguments());
  if (machine_.launch_in_place == this) machine_.launch_in_place = nullptr;
}

// The offsets are those of HSA's dispatch packet, of the implicit arguments in LLVM's AMDGPUUsage, and of ockl's
// mg_info.
void Launch::describe() {
  auto& [packet, implicit, grid] = description_;
  constexpr uint16_t dimensions = 3;
  const bool before_5 = rocm_cpu_module.code_object_version < 5;
  const uint32_t blocks[] = {call.grid.x, call.grid.y, call.grid.z};
  const uint32_t threads[] = {call.block.x, call.block.y, call.block.z};
  put(packet + 2, dimensions);
  put(packet + 28, uint32_t(call.kernel->shared_size + call.dynamic_shared_size));
  for (int i = 0; i < dimensions; i++) {
    put(packet + 4 + 2 * i, uint16_t(threads[i]));
    put(packet + 12 + 4 * i, blocks[i] * threads[i]);
    if (before_5) continue;
    put(implicit + 4 * i, blocks[i]);
    put(implicit + 12 + 2 * i, uint16_t(threads[i]));
  }
  put(implicit + (before_5 ? 24 : 80), &machine_.hostcalls);
  put(implicit + (before_5 ? 48 : 88), call.cooperative ? grid : nullptr);
  put(implicit + 64, dimensions);
  put(implicit + 72, machine_.printf_buffer);
  put(implicit + 96, device.heap);
  put(implicit + 120, uint32_t(call.dynamic_shared_size));
  put(grid + 40, uint32_t(call.blocks()));
}

void Launch::move_in() {
  machine_.move_in(device);
  if (machine_.launch_in_place == this) return;
  machine_.launch_in_place = this;
  machine_.memory.close_windows();
  machine_.memory.dynamic_shared->size = call.dynamic_shared_size;
  rocm_cpu_running.block_size = call.block;
  rocm_cpu_running.grid_size = call.grid;
  rocm_cpu_running.dispatch_packet = description_.packet;
  rocm_cpu_running.implicit_arguments = description_.implicit;
}

void Launch::use_shared(Region& region) {
  if (std::count(shared.begin(), shared.end(), &region)) return;
  shared.push_back(&region);
  uint64_t size = call.dynamic_shared_size;
  for (const Region* each : shared) size += each == machine_.memory.dynamic_shared ? 0 : each->size;
  if (size > shared_memory_size()) {
    fail("with %s, the block has %lu bytes of shared memory, and %s allows %lu.", readable(region.name), size,
         rocm_cpu_module.target, shared_memory_size());
  }
}

void Launch::spoil_shared() const {
  for (const Region* region : shared) region->spoil();
}

bool Launch::advance(bool all) {
  const Crashes caught;
  const auto take_turn = [&](std::list<Block>::iterator block) {
    if (!block->take_turn()) return;
    spare_.splice(spare_.begin(), waiting_, block);
    machine_.note_completion();
  };
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto block = next++;
    if (all || block->can_go_on()) take_turn(block);
  }
  for (const uint64_t room = call.blocks_at_once(); started_ < call.blocks() && waiting_.size() < room;) {
    if (spare_.empty()) spare_.emplace_back(machine_, *this);
    const auto block = spare_.begin();
    waiting_.splice(waiting_.end(), spare_, block);
    block->start(started_++);
    machine_.note_completion();
    take_turn(block);
  }
  return waiting_.empty();
}

bool Launch::can_go_on() const {
  return std::any_of(waiting_.begin(), waiting_.end(), [](const Block& block) { return block.polls.is_woken(); });
}

void Launch::fail_if_waiting(const char* cause) {
  for (Block& block : waiting_) {
    if (!block.point_at_waiting_lane()) continue;
    const Wave& wave = *Block::lane().wave;
    if (wave.due != wave.live && !wave.at_barrier) fail("it %s The lanes of a wave cannot wait for each other.", cause);
    if (started_ == call.blocks())
      fail("it %s The later work of its stream or graph, and what waits for that, has not begun.", cause);
    fail("it %s Only %lu of its %lu blocks fit on the GPU at once, and the others start when one of those has ended.",
         cause, waiting_.size(), call.blocks());
  }
}

}  // namespace rocm_cpu
