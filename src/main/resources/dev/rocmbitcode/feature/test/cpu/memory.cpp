// Knows which memory a kernel may use, and checks each access against that.
#include <sys/mman.h>

#include <algorithm>
#include <map>

#include "runtime.h"

extern "C" {
// Every `extern __shared__` array of the device code is this one.
alignas(256) char rocm_cpu_dynamic_shared[512 << 10];
}

namespace rocm_cpu {
namespace {

// Allocations have gaps between them, and no address is used twice, so a stray pointer hits none.
constexpr uint64_t arena_size = 1ull << 40;
constexpr uint64_t gap = 64 << 10;
// HostModule.java leaves such a gap after each shared variable, and this after any other.
constexpr uint64_t small_gap = 256;
// New memory is not zero on a GPU. These bytes make a large number of any type.
constexpr int garbage = 0x7a;

struct Memory {
  std::map<uintptr_t, Region> regions;
  Region* last_used[256] = {};
  std::vector<Region*> used_shared;
  Region* dynamic_shared;
  char* arena;
  uint64_t arena_used = gap, allocated = 0, shared_in_block = 0;

  Memory() {
    // The same address in each run keeps what a program prints the same.
    void* wanted = reinterpret_cast<void*>(0x100000000000);
    arena = static_cast<char*>(mmap(wanted, arena_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (arena == MAP_FAILED) fail("There are no addresses for the device's memory. Raise the limit on virtual memory.");
    for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
      const Symbol& symbol = rocm_cpu_module.symbols[i];
      if (symbol.kind == Symbol::kernel || symbol.size == 0) continue;
      add(symbol.address, symbol.size, symbol.kind == Symbol::shared ? Region::shared : Region::variable, symbol.name);
    }
    dynamic_shared = add(rocm_cpu_dynamic_shared, shared_memory_size(), Region::shared, "the dynamic shared memory");
  }

  Region* add(const void* start, uint64_t size, Region::Kind kind, const char* name, Region::Side side = Region::device) {
    if (kind == Region::shared) std::memset(const_cast<void*>(start), garbage, size);
    return &(regions[uintptr_t(start)] = Region{uintptr_t(start), size, kind, name, side});
  }

  char* reserve(uint64_t size) {
    const uint64_t length = (size + gap - 1) / gap * gap + gap;
    if (length > arena_size - arena_used) return nullptr;
    arena_used += length;
    return arena + arena_used - length;
  }
};

// A program's static constructors and destructors may use it, so it is made on demand and never destroyed.
Memory& memory() {
  static Memory& only = *new Memory;
  return only;
}

bool holds(const Region* region, const void* start, uint64_t size) {
  return region && size <= region->size && uintptr_t(start) - region->start <= region->size - size;
}

const Region* nearest_region(const void* address) {
  const Region* nearest = nullptr;
  uint64_t least = gap;
  for (const auto& [start, region] : memory().regions) {
    const uintptr_t at = uintptr_t(address);
    const uint64_t distance = at < start ? start - at : at - std::min(at, start + region.size);
    const bool has_small_gap = region.kind == Region::variable || region.kind == Region::registered;
    if (distance < least && (distance < small_gap || !has_small_gap)) {
      least = distance;
      nearest = &region;
    }
  }
  return nearest;
}

[[noreturn]] void refuse(const void* address, uint64_t size, uint32_t kind) {
  const char* verb = kind & writes ? "writes" : "reads";
  const Region* region = nearest_region(address);
  if (!region) fail("it %s %lu bytes at %p, which is not device memory.", verb, size, address);
  if (region->kind == Region::unmodelled) unsupported(region->name);
  fail("it %s %lu bytes at offset %ld of %s, which %s %lu bytes%s.", verb, size, uintptr_t(address) - region->start,
       readable(region->name), region->kind == Region::freed ? "had" : "has", region->size,
       region->kind == Region::freed ? " and has been freed" : "");
}

}  // namespace

// These are LLVM's addressable local memory sizes.
uint64_t shared_memory_size() {
  const auto is = [](const char* start) { return std::strncmp(rocm_cpu_module.target, start, std::strlen(start)) == 0; };
  return (is("gfx950") ? 160 : is("gfx125") ? 320 : 64) << 10;
}

void* allocate(uint64_t size, const char* how, Region::Side side) {
  char* start = size > device_memory_size - memory().allocated ? nullptr : memory().reserve(size);
  if (!start || mprotect(start, memory().arena + memory().arena_used - start, PROT_READ | PROT_WRITE)) return nullptr;
  memory().allocated += size;
  memory().add(start, size, Region::allocated, how, side);
  return std::memset(start, garbage, size);
}

bool release(void* address) {
  Region* region = region_at(address);
  if (!region || region->kind != Region::allocated || region->start != uintptr_t(address)) return false;
  region->kind = Region::freed;
  memory().allocated -= region->size;
  madvise(address, region->size, MADV_DONTNEED);
  return true;
}

uint64_t allocated_bytes() { return memory().allocated; }

void add_region(const void* start, uint64_t size, Region::Kind kind, const char* name) {
  memory().add(start, size, kind, name, kind == Region::registered ? Region::host : Region::device);
}

bool remove_region(const void* start, Region::Kind kind) {
  const Region* region = region_at(start);
  if (!region || region->kind != kind) return false;
  std::fill(std::begin(memory().last_used), std::end(memory().last_used), nullptr);
  return memory().regions.erase(uintptr_t(start));
}

Region* region_at(const void* address) {
  auto after = memory().regions.upper_bound(uintptr_t(address));
  Region* region = after == memory().regions.begin() ? nullptr : &(--after)->second;
  return holds(region, address, 1) ? region : nullptr;
}

bool is_valid_range(const void* start, uint64_t size) {
  if (uintptr_t(start) - uintptr_t(memory().arena) >= arena_size) return start != nullptr;
  const Region* region = region_at(start);
  return holds(region, start, size) && region->kind == Region::allocated;
}

void* unmodelled_memory(const char* what) {
  constexpr uint64_t size = 64 << 20;
  char* start = memory().reserve(size);
  memory().add(start, size, Region::unmodelled, what);
  return start;
}

void start_block(uint64_t dynamic_shared_size) {
  for (Region* region : memory().used_shared) {
    std::memset(reinterpret_cast<void*>(region->start), garbage, region->size);
    region->used = false;
  }
  memory().used_shared.clear();
  memory().dynamic_shared->size = memory().shared_in_block = dynamic_shared_size;
}

// A wave makes an access for all its lanes before it makes the next, and code may rely on that.
void access(const void* address, uint64_t size, uint32_t kind) {
  if (size == 0 || is_on_own_stack(address)) return;
  if (!(kind & unchanging)) meet();
  Region*& region = memory().last_used[running.lane->position.back() % 256];
  if (!holds(region, address, size)) region = region_at(address);
  if (!holds(region, address, size) || region->kind == Region::freed || region->kind == Region::unmodelled) {
    refuse(address, size, kind);
  }
  if (region->kind == Region::shared && !region->used) {
    region->used = true;
    memory().used_shared.push_back(region);
    if (region != memory().dynamic_shared && (memory().shared_in_block += region->size) > shared_memory_size()) {
      fail("with %s, the block has %lu bytes of shared memory, and %s allows %lu.", readable(region->name),
           memory().shared_in_block, rocm_cpu_module.target, shared_memory_size());
    }
  }
  if (!(kind & unchanging)) note_access(address, size, kind & polls);
}

}  // namespace rocm_cpu

// This is before each access in the device code that may be to other than private memory.
extern "C" void rocm_cpu_access(uint32_t site, const void* address, uint64_t size, uint32_t kind) {
  rocm_cpu::running.lane->position.push_back(site);
  rocm_cpu::access(address, size, kind);
  rocm_cpu::running.lane->position.pop_back();
}
