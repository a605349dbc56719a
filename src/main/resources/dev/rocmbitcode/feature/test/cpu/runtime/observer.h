// A check is an observer in a file of its own, which is told what each block does.
#pragma once

#include "block.h"
#include "memory.h"

namespace rocm_cpu {

struct Access {
  const void* address;
  uint64_t size;
  // Any of contract::writes, polls (it is atomic or volatile) and unchanging. Contract.java defines them.
  uint32_t flags;
  Region* region;  // The one that holds all of it, or null.
};

class Observer {
 public:
  virtual ~Observer() = default;
  // The block's running lane is about to access memory that is not its own.
  virtual void accessing(Block&, const Access&) {}
  // The lanes that are due in a wave have reached a barrier.
  virtual void barrier_reached(Block&, const Wave&) {}
  // Each wave waits at a barrier, or has ended.
  virtual void barrier_opens(Block&) {}
  virtual void turn_ended(Block&) {}
  virtual void block_ended(Block&) {}
  virtual void launch_ended(Device&, const Launch&) {}
};

Observer *new_bounds_check(), *new_shared_check(), *new_barrier_check(), *new_waiting_check();

// They are told in this order. The bounds check comes first, so that the others see only accesses that have a region.
inline std::vector<Observer*> new_checks() {
  return {new_bounds_check(), new_shared_check(), new_barrier_check(), new_waiting_check()};
}

}  // namespace rocm_cpu
