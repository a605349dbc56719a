// Knows which memory a kernel may use.
#pragma once

#include <cstring>
#include <map>

#include "module.h"

namespace rocm_cpu {

struct Region {
  enum Kind { allocated, freed, registered, variable, shared, unmodelled };
  enum Side { device, host, both };
  uintptr_t start;
  uint64_t size;
  Kind kind;
  const char* name;
  Side side;
  bool used = false;  // For shared memory, by the running block.

  bool holds(const void* address, uint64_t length) const {
    return length <= size && uintptr_t(address) - start <= size - length;
  }
  // New memory is not zero on a GPU. These bytes make a large number of any type.
  void* spoil() const { return std::memset(reinterpret_cast<void*>(start), 0x7a, size); }
};

constexpr uint64_t device_memory_size = 16ull << 30;
uint64_t shared_memory_size();

class Memory {
 public:
  Region* dynamic_shared;

  Memory();
  void* allocate(uint64_t size, const char* how, Region::Side side);
  bool release(void* address);
  uint64_t allocated() const { return allocated_; }
  Region* add(const void* start, uint64_t size, Region::Kind kind, const char* name,
              Region::Side side = Region::device);
  bool remove(const void* start, Region::Kind kind);
  // Addresses that end the program as unsupported when a kernel uses them.
  void* unmodelled(const char* what);

  // These give null where there is no such region.
  Region* at(const void* address);
  Region* holder(const void* start, uint64_t size, uint32_t site);
  const Region* nearest(const void* address) const;
  // Whether a range that the host gives is the host's own, or else lies within one allocation.
  bool is_valid_range(const void* start, uint64_t size);

 private:
  std::map<uintptr_t, Region> regions_;
  Region* last_used_[256] = {};  // By site.
  char* arena_;
  uint64_t arena_used_ = contract::large_gap, allocated_ = 0;

  char* reserve(uint64_t size);
};

}  // namespace rocm_cpu
