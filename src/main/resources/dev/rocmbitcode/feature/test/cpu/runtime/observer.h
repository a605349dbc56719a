// A check is an observer in a file of its own, which is told what each block does.
#pragma once

#include "block.h"

namespace rocm_cpu {

class Observer {
 public:
  virtual ~Observer() = default;
  // The lanes that are due in a wave have reached a barrier.
  virtual void barrier_reached(Block&, const Wave&) {}
  // Each wave waits at a barrier, or has ended.
  virtual void barrier_opens(Block&) {}
};

Observer* new_barrier_check();

// Each has its name in testChecks.
inline constexpr struct {
  const char* name;
  Observer* (*make)();
} all_checks[] = {{"barriers", new_barrier_check}};

}  // namespace rocm_cpu
