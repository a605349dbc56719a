#ifndef SHMEM_POOL@N@_H
#define SHMEM_POOL@N@_H

#include <cassert>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <fabric.h>
#include <hip/hip_runtime_api.h>

#include "config.h"

namespace shmem {

// The host keeps the books of a pool, and the device reads its blocks.
class Pool@N@ {
 public:
  struct Block {
    char* start;
    std::size_t bytes;
  };

  __host__ Block take(std::size_t bytes) {
    std::lock_guard<std::mutex> guard(mutex_);
    const auto fitting = free_.lower_bound(bytes);
    Block block{nullptr, bytes};
    if (fitting != free_.end()) {
      block = fitting->second;
      free_.erase(fitting);
    } else {
#ifdef SHMEM_FINE_GRAINED_HEAP
      (void)hipExtMallocWithFlags(reinterpret_cast<void**>(&block.start), bytes, hipDeviceMallocFinegrained);
#else
      (void)hipMalloc(&block.start, bytes);
#endif
    }
    taken_.push_back(block);
    return block;
  }

  __host__ void giveBack() {
    assert(!taken_.empty());
    free_.emplace(taken_.back().bytes, taken_.back());
    taken_.pop_back();
  }

  __host__ __device__ const Block& block(int index) const { return published_[index]; }

 private:
  std::mutex mutex_;
  std::multimap<std::size_t, Block> free_;
  std::vector<Block> taken_;
  Block* published_ = nullptr;
};

}  // namespace shmem

#endif
