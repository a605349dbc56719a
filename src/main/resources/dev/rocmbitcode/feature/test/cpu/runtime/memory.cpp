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
constexpr uint64_t gap = contract::large_gap;
constexpr uint64_t large_allocation = 4 << 20, garbage_file_size = 8 << 20;
constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

static uint64_t with_gap(uint64_t size) { return (size + gap - 1) / gap * gap + gap; }

std::shared_ptr<char> zero_pages(uint64_t size) {
  if (size < gap) return {static_cast<char*>(std::calloc(size, 1)), std::free};
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, anonymous, -1, 0);
  if (start == MAP_FAILED) fail("There is no memory for the checks. Set testChecks to none, or raise the limit.");
  return {static_cast<char*>(start), [size](char* mapped) { munmap(mapped, size); }};
}

uint64_t Region::room() const { return address() == rocm_cpu_dynamic_shared ? shared_memory_size() : size; }

std::vector<Note> Region::notes() const {
  std::vector<Note> notes;
  if (made.calls[0]) notes.push_back({"The memory was allocated", made});
  if (ended.calls[0]) notes.push_back({"It was freed", ended});
  return notes;
}

Memory::Memory() {
  // The same address in each run keeps what a program prints the same.
  void* start = mmap(reinterpret_cast<void*>(0x100000000000), 2 * range_size, PROT_NONE, anonymous, -1, 0);
  if (start == MAP_FAILED) fail("There are no addresses for the device's memory. Raise the limit on virtual memory.");
  device_range = uintptr_t(start);
  for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
    const Symbol& symbol = rocm_cpu_module.symbols[i];
    if (symbol.kind == contract::kernel_symbol || symbol.size == 0) continue;
    add(symbol.address, symbol.size, symbol.kind == contract::shared_symbol ? Region::shared : Region::variable,
        symbol.name);
  }
  dynamic_shared = add(rocm_cpu_dynamic_shared, shared_memory_size(), Region::shared, "the dynamic shared memory");
}

char* Memory::reserve(uint64_t size, bool for_host, uint64_t alignment) {
  const uintptr_t range = device_range + for_host * range_size;
  const uint64_t start = used_[for_host] + -(range + used_[for_host]) % alignment;
  if (size > range_size || start + size + 2 * gap > range_size) return nullptr;
  used_[for_host] = start + with_gap(size);
  return reinterpret_cast<char*>(range + start);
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

Region* Memory::allocate(uint64_t size, const char* how, Region::Side side, bool for_host, uint64_t alignment) {
  char* start = reserve(size, for_host, alignment);
  if (!start || mprotect(start, with_gap(size), PROT_READ | PROT_WRITE)) return nullptr;
  if (size < large_allocation) {
    std::memset(start, garbage, size);
  } else if (!map_garbage(start, size)) {
    return nullptr;
  }
  return add(start, size, Region::allocated, how, side);
}

void Memory::release(Region& region, const Trace& call) {
  close_windows();
  releases++;
  region.ended = call;
  region.history = nullptr;
  region.shadow = nullptr;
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
  return add(reserve(size, false, 1), size, Region::unmodelled, what)->address();
}

Region* Memory::at(const void* address) {
  auto after = regions_.upper_bound(uintptr_t(address));
  return after != regions_.begin() && (--after)->second.holds(address, 1) ? &after->second : nullptr;
}

Region* Memory::nearest(const void* address) {
  Region* nearest = nullptr;
  uint64_t least = gap;
  for (auto& [start, region] : regions_) {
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
  if (!region) return start && !is_allocated(start);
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
