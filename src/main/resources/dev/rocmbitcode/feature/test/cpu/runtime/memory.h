// Knows which memory a kernel may use.
#pragma once

#include <cstring>
#include <map>
#include <vector>

#include "module.h"

namespace rocm_cpu {

struct Pool;

// New memory and unset registers are not zero on a GPU. These bytes make a large number of any type.
constexpr int garbage = contract::garbage;

struct Region {
  enum Kind { allocated, freed, registered, variable, shared, runtime, unmodelled };
  enum Side { on_device, on_host, on_both };
  uintptr_t start;
  uint64_t size;
  Kind kind;
  const char* name;
  Side side;
  int device = -1;  // The one that it was allocated on.
  unsigned flags = 0;
  Pool* pool = nullptr;

  bool holds(const void* address, uint64_t length) const {
    return length <= size && uintptr_t(address) - start <= size - length;
  }
  void* address() const { return reinterpret_cast<void*>(start); }
  void spoil() const { std::memset(address(), garbage, size); }
};

class Memory {
 public:
  Region* dynamic_shared;

  Memory();
  // It is full of garbage, and a large one costs nothing until it is touched. Null if there is no room.
  Region* allocate(uint64_t size, const char* how, Region::Side side, uint64_t alignment = 1);
  void release(Region& region);
  Region* add(const void* start, uint64_t size, Region::Kind kind, const char* name,
              Region::Side side = Region::on_device);
  void remove(const void* start);
  // Addresses that end the program as unsupported when a kernel uses them.
  void* unmodelled(const char* what);

  // These give null where there is no such region.
  Region* at(const void* address);
  const Region* nearest(const void* address) const;
  // Whether a range that the host gives is the host's own, or else lies within one region.
  bool is_valid_range(const void* start, uint64_t size);
  // Whether the program has registered memory, which another process might write.
  bool has_registered() const;

  void aim(Window& window, Region& region);
  // Makes each access come to the runtime again. That is needed whenever one that was right may now be wrong.
  void close_windows();

 private:
  std::map<uintptr_t, Region> regions_;
  std::vector<Window*> aimed_;
  char* arena_;
  uint64_t arena_used_ = contract::large_gap;
  int garbage_file_ = -1;

  char* reserve(uint64_t size, uint64_t alignment);
  bool map_garbage(char* start, uint64_t size);
};

}  // namespace rocm_cpu
