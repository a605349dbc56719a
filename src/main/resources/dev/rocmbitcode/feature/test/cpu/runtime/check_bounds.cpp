// Fails an access to memory that the kernel may not use.
#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

class BoundsCheck : public Observer {
  void accessing(Block& block, const Access& access) override {
    if (access.region && access.region->kind != Region::freed && access.region->kind != Region::unmodelled) return;
    const char* verb = access.flags & contract::writes ? "writes" : "reads";
    const Region* region = block.device.memory.nearest(access.address);
    if (!region) fail("it %s %lu bytes at %p, which is not device memory.", verb, access.size, access.address);
    if (region->kind == Region::unmodelled) unsupported(region->name);
    const bool freed = region->kind == Region::freed;
    fail("it %s %lu bytes at offset %ld of %s, which %s %lu bytes%s.", verb, access.size,
         uintptr_t(access.address) - region->start, readable(region->name), freed ? "had" : "has", region->size,
         freed ? " and has been freed" : "");
  }
};

}  // namespace

Observer* new_bounds_check() { return new BoundsCheck; }

}  // namespace rocm_cpu
