// Gives each lane a stack, and switches between stacks.
#pragma once

#include <algorithm>
#include <memory>

#include "lane.h"

namespace rocm_cpu {

// Stops the running lane at a site, and runs its next one.
extern "C" void rocm_cpu_meet(uint32_t site);

// The lanes of all blocks use the same stacks, by their numbers. A block that waits takes its part away.
class Stacks {
 public:
  Stacks();
  void prepare(unsigned count);
  char* top(const Lane& lane) const {
    // The tops are staggered, so that they do not all fall on the same lines of the CPU's cache.
    return stacks_ + (lane.number + 1) * stack_size - lane.number % 64 * 320;
  }
  // Makes a lane begin with a function when it next runs.
  void start(Lane& lane, void (*function)()) const {
    void** words = reinterpret_cast<void**>(top(lane));
    words[-1] = nullptr;
    words[-2] = reinterpret_cast<void*>(function);
    lane.stack_pointer = words - 2 - saved_registers;
  }
  // Makes a lane that has stopped call a function when it next runs, as if from where it has stopped.
  static void interpose(Lane& lane, void (*function)()) {
    void** words = static_cast<void**>(lane.stack_pointer) - 1;
    std::copy_n(words + 1, saved_registers, words);
    words[saved_registers] = reinterpret_cast<void*>(function);
    lane.stack_pointer = words;
  }
  Window whole() const { return {uintptr_t(stacks_), contract::most_threads * stack_size, nullptr}; }
  // For unset values, as in a region. It is null unless those are looked for.
  std::shared_ptr<char> shadow;
  char* shadow_of(const void* address) const { return shadow.get() + (static_cast<const char*>(address) - stacks_); }
  bool is_own(const void* address, const Lane& lane) const {
    return uintptr_t(address) - uintptr_t(stacks_) - lane.number * stack_size < stack_size;
  }

 private:
  // An odd number of pages spreads the stacks over the CPU's cache of addresses.
  static constexpr uintptr_t stack_size = 260 << 10, guard_size = 4 << 10, saved_registers = 6;
  char* stacks_;
  unsigned usable_ = 0;
};

}  // namespace rocm_cpu
