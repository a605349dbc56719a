// Gives each lane a stack, and switches between stacks.
#pragma once

#include "module.h"

namespace rocm_cpu {

extern "C" void rocm_cpu_switch(void** save, void* load);

class Stacks {
 public:
  // The stack pointer to switch to, for a lane that is to begin with a function.
  void* start(unsigned number, void (*function)());
  // Whether an address is on the running lane's stack.
  bool is_own(const void* address) const;

 private:
  static constexpr uintptr_t stack_size = 256 << 10, guard_size = 4 << 10;
  char* stacks_ = nullptr;
  unsigned usable_ = 0;
};

}  // namespace rocm_cpu
