// A stream: a queue of work for a device.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "launch.h"

namespace rocm_cpu {

class Stream;
struct Graph;
struct Node;

// One thing for a stream to do. It is a kernel, a function of the program's, or else one of the runtime's.
struct Work {
  std::optional<KernelCall> kernel;
  std::function<void()> host_function;
  std::function<bool()> attempt;  // It is called until it gives true.
};

// A point in a stream.
struct Mark {
  const Stream* stream = nullptr;
  std::shared_ptr<Operation> last = {};  // The operation before it, if there is one.

  bool is_reached() const;
};

// While a stream is captured, its work becomes nodes of a graph.
struct Capture {
  Graph* graph = nullptr;
  std::vector<Node*> last;
};

class Stream {
 public:
  Device& device;
  unsigned flags = 0;
  int priority = 0;
  bool blocks = true;  // Whether it takes turns with the null stream.
  bool destroyed = false;
  Capture capture;
  std::shared_ptr<Operation> begun;  // The last of its operations that has.

  explicit Stream(Device& device) : device(device) {}
  Mark end() const { return {this, last_}; }
  bool is_empty() const { return queue_.empty(); }
  void add(Work work, std::vector<Mark> after, const Past& of_the_host);
  // Does what it can of its work. See Launch::advance.
  void advance(Machine& machine, bool all);
  bool can_go_on() const;
  void fail_if_waiting(const char* cause);

 private:
  friend Mark;
  struct Queued {
    Work work;
    std::vector<Mark> after;
    std::shared_ptr<Operation> operation;
  };

  static inline size_t streams_;
  const size_t number_ = streams_++;
  std::deque<Queued> queue_;
  std::shared_ptr<Operation> last_;
  uint64_t finished_ = 0;
  // For the first operation.
  std::unique_ptr<Launch> launch_;
  enum { not_called, called, returned } host_function_ = not_called;

  bool advance(Machine& machine, const Work& work, bool all);
};

inline bool Mark::is_reached() const { return !last || stream->finished_ >= last->count; }

}  // namespace rocm_cpu
