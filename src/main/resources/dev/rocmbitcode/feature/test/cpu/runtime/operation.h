// What HIP promises of the order of the streams' work, whatever order it has in this run.
#pragma once

#include <algorithm>
#include <memory>

#include "trace.h"

namespace rocm_cpu {

struct Operation;

// A vector clock: how many operations of each stream are sure to have ended before some point.
class Past {
 public:
  bool has(const Operation& operation) const;
  void add(const Operation& operation);

  void add(const Past& other) {
    counts_.resize(std::max(counts_.size(), other.counts_.size()));
    for (size_t i = 0; i < other.counts_.size(); i++) counts_[i] = std::max(counts_[i], other.counts_[i]);
  }

 private:
  std::vector<uint64_t> counts_;
};

// One piece of a stream's work.
struct Operation : std::enable_shared_from_this<Operation> {
  size_t stream;
  uint64_t count;  // Its place in the stream, from 1.
  int device;
  Past past;
  Trace call = Trace::here();

  Operation(size_t stream, uint64_t count, int device, const Past& past)
      : stream(stream), count(count), device(device), past(past) {}
};

inline bool Past::has(const Operation& operation) const {
  return operation.stream < counts_.size() && counts_[operation.stream] >= operation.count;
}

inline void Past::add(const Operation& operation) {
  add(operation.past);
  counts_.resize(std::max(counts_.size(), operation.stream + 1));
  counts_[operation.stream] = std::max(counts_[operation.stream], operation.count);
}

}  // namespace rocm_cpu
