// A block of threads. It runs its waves in turns, and the lanes of a wave in step.
#pragma once

#include <functional>

#include "lane.h"
#include "polls.h"

namespace rocm_cpu {

class Launch;
class Machine;
struct Access;

class Block {
 public:
  // The block whose kernel this thread is running, or null in host code.
  static inline thread_local Block* running;

  Machine& machine;
  Launch& launch;
  uint64_t number;  // In its grid.
  Triple index;
  std::vector<Wave> waves;
  Polls polls;

  Block(Machine& machine, Launch& launch);
  void start(uint64_t number);
  // Runs until it ends, waits for something outside, or has had a long turn. Tells whether it has ended.
  bool take_turn();
  bool can_go_on() const { return !waits_ || polls.is_woken(); }
  // Makes messages speak of a lane that waits, if there is one.
  bool point_at_waiting_lane();

  // The lane that is running, or that a message is about.
  static Lane& lane() { return *rocm_cpu_running.lane; }
  void access(Window& window, Access&& access);
  // Does something as if the lane had called it, so that a trace and a debugger show the lane's calls.
  void on_stack_of_lane(const std::function<void()>& act);

 private:
  struct Saved {
    void* place;
    size_t size;
  };

  std::vector<Lane> lanes_;
  Lane scheduler_{};
  Lane* waiting_lane_ = nullptr;
  bool waits_ = false, lanes_run_ = false;
  size_t digest_ = 0;  // Of the waiting lane's stack and registers, after its last turn.
  // Its stacks and shared memory, while another block has their places.
  std::vector<Saved> saved_;
  std::vector<char> saved_bytes_;

  static void start_lane();
  void move_in();
  void move_out();
  Polls::Verdict run(Wave& wave, uint64_t& steps);
  void step(Wave& wave);
  void run_lanes(const Group& group);
};

}  // namespace rocm_cpu
