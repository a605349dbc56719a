// Sees the accesses of the program's host code. That is compiled as for ThreadSanitizer, whose calls end here.
#include "machine.h"

namespace rocm_cpu {
namespace {

// A range that the thread has found right. It holds until work is submitted or memory is freed.
struct HostWindow {
  uintptr_t start, size;
  uint64_t releases;
};

__attribute__((noinline)) void tell_host_access(HostWindow& window, Access access) {
  const Machine::Visit visit(false);
  Machine& machine = Machine::only();
  Region* region = machine.memory.at(access.address);
  access.region = region ? region : machine.memory.nearest(access.address);
  if (!access.region || !access.size) return;
  machine.tell(&Observer::host_accesses, access);
  if (region && region->is_for_host() && region->kind != Region::freed) {
    window = {region->start, region->size, machine.memory.releases};
  }
}

__attribute__((always_inline)) inline void host_access(const void* address, uint64_t size, uint32_t flags, Code code) {
  if (!Memory::is_allocated(address)) return;
  static thread_local HostWindow windows[64];
  HostWindow& window = windows[code % 61];
  const Machine& machine = Machine::only();
  const bool is_right = size <= window.size && uintptr_t(address) - window.start <= window.size - size &&
                        window.releases == machine.memory.releases;
  // Volatile memory is there to be used beside a kernel.
  if (is_right && (flags & contract::atomic || machine.host_is_after_all)) return;
  tell_host_access(window, {static_cast<const char*>(address), size, flags, code});
}

}  // namespace

#define HOOK(name, size, flags) \
  extern "C" void __tsan_##name##size(const void* address) { host_access(address, size, flags, CALLER); }
#define HOOKS(name, flags) \
  HOOK(name, 1, flags) HOOK(name, 2, flags) HOOK(name, 4, flags) HOOK(name, 8, flags) HOOK(name, 16, flags)
HOOKS(read, 0)
HOOKS(write, contract::writes)
HOOKS(unaligned_read, 0)
HOOKS(unaligned_write, contract::writes)
HOOKS(volatile_read, contract::atomic)
HOOKS(volatile_write, contract::atomic | contract::writes)
HOOKS(unaligned_volatile_read, contract::atomic)
HOOKS(unaligned_volatile_write, contract::atomic | contract::writes)
#undef HOOKS
#undef HOOK

extern "C" void* __tsan_memmove(void* to, const void* from, size_t size) {
  host_access(from, size, 0, CALLER);
  host_access(to, size, contract::writes, CALLER);
  return std::memmove(to, from, size);
}

extern "C" void* __tsan_memcpy(void*, const void*, size_t) __attribute__((alias("__tsan_memmove")));

extern "C" void* __tsan_memset(void* to, int byte, size_t size) {
  host_access(to, size, contract::writes, CALLER);
  return std::memset(to, byte, size);
}

}  // namespace rocm_cpu
