#include "memory.h"

#include <sys/mman.h>

#include <algorithm>

#include "ending.h"

extern "C" {
// Every `extern __shared__` array of the device code is this one.
alignas(256) char rocm_cpu_dynamic_shared[512 << 10];
}

namespace rocm_cpu {

// Allocations have gaps between them, and no address is used twice, so a stray pointer hits none.
constexpr uint64_t arena_size = 1ull << 40, gap = contract::large_gap;

// These are LLVM's addressable local memory sizes.
uint64_t shared_memory_size() {
  const auto is = [](const char* start) {
    return std::strncmp(rocm_cpu_module.target, start, std::strlen(start)) == 0;
  };
  return (is("gfx950") ? 160 : is("gfx125") ? 320 : 64) << 10;
}

Memory::Memory() {
  // The same address in each run keeps what a program prints the same.
  void* wanted = reinterpret_cast<void*>(0x100000000000);
  arena_ = static_cast<char*>(mmap(wanted, arena_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (arena_ == MAP_FAILED) fail("There are no addresses for the device's memory. Raise the limit on virtual memory.");
  for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
    const Symbol& symbol = rocm_cpu_module.symbols[i];
    if (symbol.kind == contract::kernel_symbol || symbol.size == 0) continue;
    add(symbol.address, symbol.size, symbol.kind == contract::shared_symbol ? Region::shared : Region::variable,
        symbol.name);
  }
  dynamic_shared = add(rocm_cpu_dynamic_shared, shared_memory_size(), Region::shared, "the dynamic shared memory");
}

char* Memory::reserve(uint64_t size) {
  const uint64_t length = (size + gap - 1) / gap * gap + gap;
  if (length > arena_size - arena_used_) return nullptr;
  arena_used_ += length;
  return arena_ + arena_used_ - length;
}

void* Memory::allocate(uint64_t size, const char* how, Region::Side side) {
  char* start = size > device_memory_size - allocated_ ? nullptr : reserve(size);
  if (!start || mprotect(start, arena_ + arena_used_ - start, PROT_READ | PROT_WRITE)) return nullptr;
  allocated_ += size;
  return add(start, size, Region::allocated, how, side)->spoil();
}

bool Memory::release(void* address) {
  Region* region = at(address);
  if (!region || region->kind != Region::allocated || region->start != uintptr_t(address)) return false;
  region->kind = Region::freed;
  allocated_ -= region->size;
  madvise(address, region->size, MADV_DONTNEED);
  return true;
}

Region* Memory::add(const void* start, uint64_t size, Region::Kind kind, const char* name, Region::Side side) {
  Region& region = regions_[uintptr_t(start)] = Region{uintptr_t(start), size, kind, name, side};
  if (kind == Region::shared) region.spoil();
  return &region;
}

bool Memory::remove(const void* start, Region::Kind kind) {
  const Region* region = at(start);
  if (!region || region->kind != kind) return false;
  std::fill(std::begin(last_used_), std::end(last_used_), nullptr);
  return regions_.erase(uintptr_t(start));
}

void* Memory::unmodelled(const char* what) {
  constexpr uint64_t size = 64 << 20;
  return reinterpret_cast<void*>(add(reserve(size), size, Region::unmodelled, what)->start);
}

Region* Memory::at(const void* address) {
  auto after = regions_.upper_bound(uintptr_t(address));
  return after != regions_.begin() && (--after)->second.holds(address, 1) ? &after->second : nullptr;
}

Region* Memory::holder(const void* start, uint64_t size, uint32_t site) {
  Region*& region = last_used_[site % std::size(last_used_)];
  if (!region || !region->holds(start, size)) region = at(start);
  return region && region->holds(start, size) ? region : nullptr;
}

const Region* Memory::nearest(const void* address) const {
  const Region* nearest = nullptr;
  uint64_t least = gap;
  for (const auto& [start, region] : regions_) {
    const uintptr_t place = uintptr_t(address);
    const uint64_t distance = place < start ? start - place : place - std::min(place, start + region.size);
    const bool has_small_gap = region.kind == Region::variable || region.kind == Region::registered;
    if (distance < least && (distance < contract::small_gap || !has_small_gap)) {
      least = distance;
      nearest = &region;
    }
  }
  return nearest;
}

bool Memory::is_valid_range(const void* start, uint64_t size) {
  if (uintptr_t(start) - uintptr_t(arena_) >= arena_size) return start != nullptr;
  const Region* region = at(start);
  return region && region->holds(start, size) && region->kind == Region::allocated;
}

}  // namespace rocm_cpu
