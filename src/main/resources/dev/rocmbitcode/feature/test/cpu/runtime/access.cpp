// Fails an access to memory that the kernel may not use, and opens a window for one that it may.
#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

const char* verb(uint32_t flags) { return flags & contract::writes ? "writes" : "reads"; }

[[noreturn]] void fail_outside(const Memory& memory, const void* address, uint64_t size, uint32_t flags) {
  const Region* region = memory.nearest(address);
  if (!region) fail("it %s %lu bytes at %p, which is not device memory.", verb(flags), size, address);
  if (region->kind == Region::unmodelled) unsupported(region->name);
  const bool freed = region->kind == Region::freed;
  fail("it %s %lu bytes at offset %ld of %s, which %s %lu bytes%s.", verb(flags), size,
       uintptr_t(address) - region->start, readable(region->name), freed ? "had" : "has", region->size,
       freed ? " and has been freed" : "");
}

}  // namespace

void Block::access(Window& window, const void* address, uint64_t size, uint32_t flags) {
  if (size == 0 || machine.stacks.is_own(address, lane())) return;
  Memory& memory = machine.memory;
  Region* region = window.region;
  if (!region || !region->holds(address, size)) {
    region = memory.at(address);
    if (!region || !region->holds(address, size) || region->kind == Region::freed ||
        region->kind == Region::unmodelled) {
      fail_outside(memory, address, size, flags);
    }
    if (!launch.device.reaches(*region)) {
      fail("it %s %s of device %d, and runs on device %d. Call hipDeviceEnablePeerAccess first.", verb(flags),
           region->name, region->device, launch.device.number);
    }
    if (region->kind == Region::shared) launch.use_shared(*region);
    memory.aim(window, *region);
  }
  if ((flags & contract::noted || machine.watches_all()) && region->kind != Region::runtime) {
    polls.note(address, size, (flags & contract::polls) == contract::polls, region->kind == Region::shared);
  } else {
    window.count = region->size - size + 1;
  }
}

// Device code calls this before an access that its window does not cover.
extern "C" void rocm_cpu_access(Window* window, const void* address, uint64_t size, uint32_t flags) {
  Block::running->access(*window, address, size, flags);
}

}  // namespace rocm_cpu
