// Fails a block that uses more shared memory than the GPU has, and keeps the next block from seeing its values.
#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

class SharedCheck : public Observer {
  std::vector<Region*> used_;
  uint64_t static_size_ = 0;

  void accessing(Block& block, const Access& access) override {
    Region* region = access.region;
    if (region->kind != Region::shared || region->used) return;
    region->used = true;
    used_.push_back(region);
    if (region == block.device.memory.dynamic_shared) return;
    const uint64_t size = (static_size_ += region->size) + block.launch.dynamic_shared_size;
    if (size > shared_memory_size()) {
      fail("with %s, the block has %lu bytes of shared memory, and %s allows %lu.", readable(region->name), size,
           rocm_cpu_module.target, shared_memory_size());
    }
  }

  void block_ended(Block&) override {
    for (Region* region : used_) {
      region->spoil();
      region->used = false;
    }
    used_.clear();
    static_size_ = 0;
  }
};

}  // namespace

Observer* new_shared_check() { return new SharedCheck; }

}  // namespace rocm_cpu
