// Owns all state, and decides when the streams' work is done.
//
// The call that gives a stream some work does that work, so a program runs the same way each time. Only work that waits
// is left. It goes on in a later call, or in a thread of the runtime's while the host makes none.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "device.h"
#include "fiber.h"
#include "hostcall.h"
#include "rereads.h"

namespace rocm_cpu {

class Machine {
 public:
  // A program's static constructors and destructors may use it, so it is made on demand and never destroyed.
  static Machine& only() {
    static Machine& machine = *new Machine;
    return machine;
  }

  // A thread holds one of these for as long as it is in the runtime, unless it sleeps.
  struct Visit {
    const bool is_call;  // Of one of HIP's functions.

    explicit Visit(bool is_call = true);
    ~Visit();
  };

  Memory memory;
  Stacks stacks;
  Rereads rereads;
  Hostcalls hostcalls{memory};
  void* const printf_buffer = memory.unmodelled("buffered printf; compile without -mprintf-kind=buffered");
  std::vector<Device*> devices;
  std::vector<Stream*> streams;
  uint64_t clock = 0;  // It counts steps, so that it is the same in each run.
  const bool reverses_order = std::getenv(contract::reverse_waves);
  // The kernel or variable for each of the host's stand-ins. It is null for one that the device code lacks.
  std::map<const void*, const Symbol*> symbols;

  // Stacks, shared memory and variables have one place each. These say whose are there.
  Block* block_in_place = nullptr;
  Launch* launch_in_place = nullptr;
  void move_in(Device& device);

  Operation* operation = nullptr;  // The one whose work is being done.
  // The work that the host has waited for. All its threads share this, as their own order is unknown.
  Past host_past;
  // Whether that is all the work. It may be read without a visit.
  std::atomic<bool> host_is_after_all{true};
  void note_reached(const Mark& mark);

  // Adds work to a stream, and does all that need not wait.
  Mark submit(Stream& stream, Work work, std::vector<Mark> after = {});
  void catch_up();
  bool has_work() const;
  void wait_for(Mark mark);
  void wait_for(const Device& device);
  // Runs a function of the program's in a thread of its own, and then the second function in the runtime.
  void call_on_host(std::function<void()> function, std::function<void()> then);

  // The work tells how it goes. A completion is the start or end of a block, or the end of an operation.
  void note_waiting(uint64_t lanes);
  // A lane that waits changes its own variables. It may be counting its attempts, or be in a long loop that ends.
  void note_counting() { counting_ = true; }
  void note_progress();
  void note_completion();
  // Whether plain accesses must be noted too, to tell a deadlock from a loop that also has work to do.
  bool watches_all() const { return suspicion_ > 0; }

  bool has_memory_checks() const { return memory_checks_[0]; }

  template <typename Method, typename... Arguments>
  void tell(Method event, Arguments&&... arguments) {
    for (Observer* check : checks_) (check->*event)(arguments...);
  }

  template <typename Method, typename... Arguments>
  __attribute__((always_inline)) void tell_of_memory(Method event, Arguments&&... arguments) {
    // Unrolled, each call has one target, which the processor can predict.
#pragma unroll
    for (Observer* check : memory_checks_) {
      if (!check) return;
      (check->*event)(arguments...);
    }
  }

 private:
  using Time = std::chrono::steady_clock;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::atomic<int> visitors_at_the_door_{0};
  std::vector<Observer*> checks_;
  Observer* memory_checks_[std::size(all_checks)] = {};  // Up to the first null.
  Device* device_in_place_ = nullptr;
  std::list<Mark> awaited_;  // By the threads that wait for a device.
  bool has_own_thread_ = false, counting_ = false;
  int host_functions_ = 0, suspicion_ = 0;
  Time::time_point last_visit_, last_host_function_, stalled_since_;
  uint64_t progress_ = 0, waits_since_completion_ = 0, waits_since_progress_ = 0, idle_rounds_ = 0;

  Machine();
  bool run_round();
  void sleep(Time::duration time);
  void pause();
  void work_alone();
  bool is_alone() const;
  void judge_stall(bool alone);
};

}  // namespace rocm_cpu
