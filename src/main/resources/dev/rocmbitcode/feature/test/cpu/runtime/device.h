// One of the GPUs that the CPU stands in for.
#pragma once

#include "stream.h"

namespace rocm_cpu {

// Its memory goes back to the device when it is freed.
struct Pool {
  int device;
  uint64_t peers = 0;  // A bit for each other device that may use its memory.
  std::map<int, uint64_t> attributes = {};
};

struct Device {
  // A test's memory is the host's, so a program that asks how much is free is told no more than this.
  static constexpr uint64_t most_allocated = 16ull << 30;

  const int number;
  Stream null_stream{*this};
  Pool default_pool{number}, *pool = &default_pool;
  uint64_t peers = 0;  // A bit for each other device whose memory it may use.
  uint64_t allocated = 0;
  unsigned flags = 0;
  std::map<int, size_t> limits = {};
  // What ockl needs for malloc, which is all zeros at first.
  char heap[128 << 10] = {};
  // Its values of the device code's variables, while another device has their places.
  std::vector<char> variables = {};

  static uint64_t memory_size() { return uint64_t(gpu().memory_gib) << 30; }
  uint64_t available() const { return std::min(memory_size(), most_allocated) - allocated; }
  bool reaches(const Region& region) const {
    return region.device < 0 || region.device == number || region.side != Region::on_device ||
           (region.pool ? region.pool->peers >> number : peers >> region.device) & 1;
  }
};

}  // namespace rocm_cpu
