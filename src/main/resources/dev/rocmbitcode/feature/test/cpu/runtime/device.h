// The one GPU that the CPU stands in for.
#pragma once

#include <cstdlib>
#include <map>
#include <mutex>

#include "fiber.h"
#include "hostcall.h"
#include "observer.h"

namespace rocm_cpu {

struct Event {
  bool recorded;
  uint64_t clock;
};

// A stream does its work before the call that gives it returns, which is one of the orders that HIP allows.
struct Stream {
  Device& device;

  void run(Launch launch);
  void record(Event& event);
};

class Device {
 public:
  // A program's static constructors and destructors may use it, so it is made on demand and never destroyed.
  static Device& only() {
    static Device& device = *new Device;
    return device;
  }

  std::mutex mutex;  // The host's threads take turns.
  Memory memory;
  Stacks stacks;
  Hostcalls hostcalls;
  Lane lanes[contract::most_threads];
  uint64_t clock = 0;  // It counts steps, so that it is the same in each run.
  const bool reverses_waves = std::getenv(contract::reverse_waves);
  // The kernel or variable for each of the host's stand-ins. It is null for one that the device code lacks.
  std::map<const void*, const Symbol*> symbols;

  Stream* new_stream();
  // The default stream stands in for a handle that new_stream has not given, such as null.
  Stream& stream(const void* handle);
  // Runs the blocks of a grid one after another.
  void run(Launch launch);

  template <typename Method, typename... Arguments>
  void tell(Method event, Arguments&... arguments) {
    for (Observer* check : checks_) (check->*event)(arguments...);
  }

 private:
  struct Description;
  Description* description_ = nullptr;
  Stream default_stream_{*this};
  std::map<const void*, Stream*> streams_;
  const std::vector<Observer*> checks_ = new_checks();
};

}  // namespace rocm_cpu
