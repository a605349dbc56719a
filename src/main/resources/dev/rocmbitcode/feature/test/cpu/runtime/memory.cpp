#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "ending.h"
#include "gpu.h"

extern "C" {
// Every `extern __shared__` array of the device code is this one.
alignas(256) char rocm_cpu_dynamic_shared[512 << 10];
}

namespace rocm_cpu {

// Allocations have gaps between them, and no address is used twice, so a stray pointer hits none.
constexpr uint64_t arena_size = 1ull << 44, gap = contract::large_gap;
constexpr uint64_t large_allocation = 4 << 20, garbage_file_size = 8 << 20;
constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

Memory::Memory() {
  // The same address in each run keeps what a program prints the same.
  void* wanted = reinterpret_cast<void*>(0x100000000000);
  arena_ = static_cast<char*>(mmap(wanted, arena_size, PROT_NONE, anonymous, -1, 0));
  if (arena_ == MAP_FAILED) fail("There are no addresses for the device's memory. Raise the limit on virtual memory.");
  for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
    const Symbol& symbol = rocm_cpu_module.symbols[i];
    if (symbol.kind == contract::kernel_symbol || symbol.size == 0) continue;
    add(symbol.address, symbol.size, symbol.kind == contract::shared_symbol ? Region::shared : Region::variable,
        symbol.name);
  }
  dynamic_shared = add(rocm_cpu_dynamic_shared, shared_memory_size(), Region::shared, "the dynamic shared memory");
}

char* Memory::reserve(uint64_t size, uint64_t alignment) {
  const uint64_t start = arena_used_ + -uintptr_t(arena_ + arena_used_) % alignment;
  if (size > arena_size || start + size + 2 * gap > arena_size) return nullptr;
  arena_used_ = start + (size + gap - 1) / gap * gap + gap;
  return arena_ + start;
}

// Maps one file again and again. The system copies a page of it only when that is written.
bool Memory::map_garbage(char* start, uint64_t size) {
  if (garbage_file_ < 0) {
    const std::vector<char> bytes(garbage_file_size, garbage);
    garbage_file_ = memfd_create("garbage", MFD_CLOEXEC);
    if (write(garbage_file_, bytes.data(), bytes.size()) != ssize_t(bytes.size())) return false;
  }
  for (uint64_t done = 0; done < size; done += garbage_file_size) {
    if (mmap(start + done, std::min(size - done, garbage_file_size), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, garbage_file_, 0) == MAP_FAILED) {
      return false;
    }
  }
  return true;
}

Region* Memory::allocate(uint64_t size, const char* how, Region::Side side, uint64_t alignment) {
  char* start = reserve(size, alignment);
  if (!start || mprotect(start, arena_ + arena_used_ - start, PROT_READ | PROT_WRITE)) return nullptr;
  if (size < large_allocation) {
    std::memset(start, garbage, size);
  } else if (!map_garbage(start, size)) {
    return nullptr;
  }
  return add(start, size, Region::allocated, how, side);
}

void Memory::release(Region& region) {
  close_windows();
  region.kind = Region::freed;
  mmap(region.address(), region.size, PROT_READ | PROT_WRITE, anonymous | MAP_FIXED, -1, 0);
}

Region* Memory::add(const void* start, uint64_t size, Region::Kind kind, const char* name, Region::Side side) {
  Region& region = regions_[uintptr_t(start)] = Region{uintptr_t(start), size, kind, name, side};
  if (kind == Region::shared) region.spoil();
  return &region;
}

void Memory::remove(const void* start) {
  close_windows();
  regions_.erase(uintptr_t(start));
}

void* Memory::unmodelled(const char* what) {
  constexpr uint64_t size = 64 << 20;
  return add(reserve(size, 1), size, Region::unmodelled, what)->address();
}

Region* Memory::at(const void* address) {
  auto after = regions_.upper_bound(uintptr_t(address));
  return after != regions_.begin() && (--after)->second.holds(address, 1) ? &after->second : nullptr;
}

const Region* Memory::nearest(const void* address) const {
  const Region* nearest = nullptr;
  uint64_t least = gap;
  for (const auto& [start, region] : regions_) {
    if (region.holds(address, 1)) return &region;
    const uintptr_t place = uintptr_t(address);
    const uint64_t distance = place < start ? start - place : place - (start + region.size);
    const bool has_small_gap = region.kind == Region::variable || region.kind == Region::registered;
    if (distance < least && (distance < contract::small_gap || !has_small_gap) && region.kind < Region::runtime) {
      least = distance;
      nearest = &region;
    }
  }
  return nearest;
}

bool Memory::is_valid_range(const void* start, uint64_t size) {
  const Region* region = at(start);
  if (!region) return start && uintptr_t(start) - uintptr_t(arena_) >= arena_size;
  return region->holds(start, size) && region->kind != Region::freed && region->kind != Region::unmodelled;
}

bool Memory::has_registered() const {
  return std::any_of(regions_.begin(), regions_.end(),
                     [](auto& each) { return each.second.kind == Region::registered; });
}

void Memory::aim(Window& window, Region& region) {
  if (!window.region) aimed_.push_back(&window);
  window = {region.start, 0, &region};
}

void Memory::close_windows() {
  for (Window* window : aimed_) *window = {};
  aimed_.clear();
}

}  // namespace rocm_cpu
