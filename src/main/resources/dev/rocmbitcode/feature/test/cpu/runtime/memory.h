// Knows which memory a kernel may use.
#pragma once

#include <atomic>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "findings.h"
#include "module.h"

namespace rocm_cpu {

struct Pool;
struct History;

// Bytes that are 0 at first, and take room only where they are written.
std::shared_ptr<char> zero_pages(uint64_t size);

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
  bool must_be_freed = false;
  Trace made = {}, ended = {};

  // The device libraries' own memory is not checked for races or unset values.
  bool checked = true;
  std::shared_ptr<History> history = {};  // For races.
  std::shared_ptr<char> shadow = {};      // For unset values. It is all zeros while the memory is as new.
  std::shared_ptr<char> readers = {};     // See rereads.h.

  bool is_for_host() const;
  // The most that its size can be. The dynamic shared memory has another in each launch.
  uint64_t room() const;
  // Where it was allocated and freed, if it was.
  std::vector<Note> notes() const;
  bool holds(const void* address, uint64_t length) const {
    return length <= size && uintptr_t(address) - start <= size - length;
  }
  void* address() const { return reinterpret_cast<void*>(start); }
  void spoil() const {
    std::memset(address(), garbage, size);
    if (shadow) std::memset(shadow.get(), 0, size);
  }
};

class Memory {
 public:
  // Allocations are in two ranges, so an address tells whether the host may use it.
  static constexpr uint64_t range_size = 1ull << 43;
  static inline uintptr_t device_range = -2 * range_size;
  static bool is_allocated(const void* address) { return uintptr_t(address) - device_range < 2 * range_size; }
  static bool is_for_host(const void* address) { return uintptr_t(address) - device_range - range_size < range_size; }

  Region* dynamic_shared;
  std::atomic<uint64_t> releases{0};

  Memory();
  // It is full of garbage, and a large one costs nothing until it is touched. Null if there is no room.
  Region* allocate(uint64_t size, const char* how, Region::Side side, bool for_host, uint64_t alignment = 1);
  void release(Region& region, const Trace& call);
  Region* add(const void* start, uint64_t size, Region::Kind kind, const char* name,
              Region::Side side = Region::on_device);
  void remove(const void* start);
  // Addresses that end the program as unsupported when a kernel uses them.
  void* unmodelled(const char* what);

  // These give null where there is no such region.
  Region* at(const void* address);
  Region* nearest(const void* address);
  // Whether a range that the host gives is the host's own, or else lies within one region.
  bool is_valid_range(const void* start, uint64_t size);
  // Whether the program has registered memory, which another process might write.
  bool has_registered() const;

  template <typename Visit>
  void each(Visit visit) {
    for (auto& [start, region] : regions_) visit(region);
  }

  void aim(Window& window, Region& region);
  // Makes each access come to the runtime again. That is needed whenever one that was right may now be wrong.
  void close_windows();

 private:
  std::map<uintptr_t, Region> regions_;
  std::vector<Window*> aimed_;
  uint64_t used_[2] = {contract::large_gap, contract::large_gap};
  int garbage_file_ = -1;

  char* reserve(uint64_t size, bool for_host, uint64_t alignment);
  bool map_garbage(char* start, uint64_t size);
};

inline bool Region::is_for_host() const { return kind == registered || Memory::is_for_host(address()); }

}  // namespace rocm_cpu
