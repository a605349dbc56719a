// Fails an access to memory that the kernel may not use. Of one that it may, it tells the checks, or opens a window.
#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

[[noreturn]] void fail_outside(Memory& memory, Access access) {
  const Region* region = access.region = memory.nearest(access.address);
  if (!region) fail("it %s %lu bytes at %p, which is not device memory.", access.verb(), access.size, access.address);
  if (region->kind == Region::unmodelled) unsupported(region->name);
  const bool freed = region->kind == Region::freed;
  fail(format("it %s, which %s %lu bytes%s.", access.describe().c_str(), freed ? "had" : "has", region->size,
              freed ? " and has been freed" : ""),
       region->notes());
}

__attribute__((noinline)) void aim(Block& block, Window& window, const Access& access) {
  Memory& memory = block.machine.memory;
  Region* region = memory.at(access.address);
  if (!region || !region->holds(access.address, access.size) || region->kind == Region::freed ||
      region->kind == Region::unmodelled) {
    fail_outside(memory, access);
  }
  if (!block.launch.device.reaches(*region)) {
    fail(format("it %s %s of device %d, and runs on device %d. Call hipDeviceEnablePeerAccess first.", access.verb(),
                region->name, region->device, block.launch.device.number),
         region->notes());
  }
  if (region->kind == Region::shared) block.launch.use_shared(*region);
  memory.aim(window, *region);
}

}  // namespace

std::string Access::describe() const {
  return format("%s %lu bytes at offset %ld of %s", verb(), size, offset(), readable(region->name));
}

__attribute__((always_inline)) void Block::access(Window& window, Access&& access) {
  if (access.size == 0) return;
  if (access.has(contract::own) || machine.stacks.is_own(access.address, lane())) {
    if (access.has(contract::own) && !machine.has_memory_checks()) window = machine.stacks.whole();
    return machine.tell_of_memory(&Observer::accesses_own, access);
  }
  if (!window.region || !window.region->holds(access.address, access.size)) aim(*this, window, access);
  Region& region = *(access.region = window.region);
  const bool is_noted = (access.has(contract::noted) || machine.watches_all()) && region.kind != Region::runtime;
  const bool is_told = machine.has_memory_checks() &&
                       (region.checked || (access.has(contract::atomic) && region.kind != Region::runtime));
  if (is_noted) polls.note(access.address, access.size, access.has(contract::awaits), region.kind == Region::shared);
  if (!is_told) {
    if (!is_noted) window = {region.start, region.size - access.size + 1, &region};
  } else if (region.kind != Region::shared) {
    machine.tell_of_memory(&Observer::accesses, access);
  } else {
    const uint32_t wave = lane().wave->number;
    bool is_reread = machine.rereads.has(access, wave);
    if (!is_reread) {
      machine.tell_of_memory(&Observer::accesses, access);
      is_reread = machine.rereads.note(access, wave);
    }
    if (is_reread && !is_noted) machine.rereads.open(window, access, wave);
  }
}

// Device code calls this before an access that its window does not cover.
extern "C" void rocm_cpu_access(Window* window, const char* address, uint64_t size, uint32_t flags) {
  const void* value = flags & (contract::stores | contract::fills) ? rocm_cpu_running.slots[contract::value_slot]
                      : flags & contract::copies                   ? slot<const void*>(contract::value_slot)
                                                                   : nullptr;
  Block::running->access(*window, {address, size, flags, CALLER, value});
}

extern "C" void rocm_cpu_fence(uint32_t flags) { Block::running->machine.tell_of_memory(&Observer::fences, flags); }

// A variable on the stack has come to be, or begins another life.
extern "C" void rocm_cpu_array(const char* start, uint64_t size, uint32_t is_new, uint32_t is_set) {
  if (is_new) Block::lane().arrays.push_back({start, size, Block::lane().calls.size()});
  Block::running->machine.tell_of_memory(&Observer::array_begins, start, size, is_set);
}

extern "C" void rocm_cpu_unset(const char* purpose) {
  Block::running->machine.tell_of_memory(&Observer::uses_unset, purpose, CALLER);
}

}  // namespace rocm_cpu
