// A check is an observer in a file of its own, which is told what the program does.
#pragma once

#include "block.h"
#include "memory.h"
#include "operation.h"

namespace rocm_cpu {

// One that is about to be made.
struct Access {
  const char* address;
  uint64_t size;
  uint32_t flags;  // Those in Contract.java.
  Code code;
  const void* value = nullptr;  // The bytes that it writes, if they are known. For a fill, that is one byte.
  Region* region = nullptr;     // Null for a lane's own memory, and for the host's.

  bool has(uint32_t flag) const { return flags & flag; }
  uint64_t offset() const { return uintptr_t(address) - region->start; }
  const char* verb() const { return has(contract::writes) ? "writes" : "reads"; }
  // Such as "writes 4 bytes at offset 400 of a hipMalloc".
  std::string describe() const;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void launch_begins(Launch&) {}
  virtual void launch_ends(Launch&) {}
  virtual void block_starts(Block&) {}
  // The events up to the next turn are of this block.
  virtual void turn_begins(Block&) {}
  // The lanes that are due in a wave have reached a barrier.
  virtual void barrier_reached(Block&, const Wave&) {}
  // Each wave waits at a barrier, or has ended.
  virtual void barrier_opens(Block&) {}

  // These are of the running lane. Its own memory is that on its stack.
  virtual void accesses(const Access&) {}
  virtual void accesses_own(const Access&) {}
  virtual void array_begins(const char*, uint64_t, bool /*is_set*/) {}
  virtual void fences(uint32_t /*flags*/) {}
  virtual void uses_unset(const char* /*for what*/, Code) {}

  // One row of a stream's copy or fill.
  virtual void transfers(const Access&) {}
  virtual void host_accesses(const Access&) {}
  virtual void program_ends(int /*status*/) {}
};

Observer* new_array_check(Machine&);
Observer* new_barrier_check(Machine&);
Observer* new_host_check(Machine&);
Observer* new_leak_check(Machine&);
Observer* new_race_check(Machine&);
Observer* new_unset_check(Machine&);
Observer* new_coverage_writer(Machine&);

// Each has its name in testChecks.
inline constexpr struct {
  const char* name;
  Observer* (*make)(Machine&);
  bool watches_memory;  // Whether it must be told of the kernels' accesses, which then all come to the runtime.
} all_checks[] = {{"arrays", new_array_check, true}, {"barriers", new_barrier_check, false},
                  {"host", new_host_check, false},   {"leaks", new_leak_check, false},
                  {"races", new_race_check, true},   {"unset", new_unset_check, true}};

}  // namespace rocm_cpu
