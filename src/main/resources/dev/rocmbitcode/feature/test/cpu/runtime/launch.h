// A kernel that has been started on a grid of blocks.
#pragma once

#include <list>

#include "block.h"
#include "gpu.h"
#include "memory.h"
#include "operation.h"

namespace rocm_cpu {

struct Device;

// All that the host says of a launch, with a copy of the arguments.
struct KernelCall {
  const Symbol* kernel;
  Triple grid, block;
  uint64_t dynamic_shared_size;
  std::vector<char> arguments;
  bool cooperative;

  uint32_t threads() const { return block.x * block.y * block.z; }
  uint64_t blocks() const { return uint64_t(grid.x) * grid.y * grid.z; }
  uint64_t blocks_at_once() const {
    return gpu().units * std::max(1, blocks_of_a_unit(threads(), kernel->shared_size + dynamic_shared_size));
  }
};

// It runs each block to its end before the next, if it can. While one waits, it starts as many others as the GPU holds.
class Launch {
 public:
  Device& device;
  const KernelCall& call;
  Operation& operation;
  std::vector<Region*> shared;  // The shared memory that its blocks have used.

  Launch(Machine& machine, Device& device, const KernelCall& call);
  ~Launch();
  // Gives a turn to each block that can go on, or to all. Tells whether the kernel has ended.
  bool advance(bool all);
  bool can_go_on() const;
  // Fails, if one of its blocks waits.
  void fail_if_waiting(const char* cause);

  const void* arguments() const { return call.arguments.data(); }
  // Its blocks call these.
  void move_in();
  void use_shared(Region& region);
  void spoil_shared() const;
  // The barrier of the whole grid, where the hardware has one.
  uint32_t arrivals = 0, openings = 0;

 private:
  // The memory from which device code reads about its launch.
  struct Description {
    alignas(64) char packet[64];
    char implicit[256], grid[64];
  };

  Machine& machine_;
  Description description_{};
  std::list<Block> waiting_, spare_;
  uint64_t started_ = 0;

  void describe();
};

}  // namespace rocm_cpu
