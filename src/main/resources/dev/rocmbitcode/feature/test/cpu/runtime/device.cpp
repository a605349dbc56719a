#include "device.h"

#include <cstdio>

#include "ending.h"

namespace rocm_cpu {

// The memory from which device code reads its launch's sizes. The offsets are those of HSA's dispatch packet, and of
// the implicit arguments in LLVM's AMDGPUUsage.
struct Device::Description {
  alignas(64) char packet[64] = {};
  char implicit[256] = {};

  explicit Description(Device& device) {
    Memory& memory = device.memory;
    memory.add(this, sizeof *this, Region::variable, "the launch's description");
    memory.add(&device.hostcalls, sizeof device.hostcalls, Region::variable, "the buffer for printf");
    const bool before_5 = rocm_cpu_module.code_object_version < 5;
    put(implicit + (before_5 ? 24 : 80), &device.hostcalls);
    put(implicit + (before_5 ? 48 : 88), memory.unmodelled("synchronizing a whole grid"));
    put(implicit + 72, memory.unmodelled("buffered printf; compile without -mprintf-kind=buffered"));
    put(implicit + 96, memory.unmodelled("malloc and new in device code"));
  }

  template <typename T>
  static void put(char* place, T value) {
    std::memcpy(place, &value, sizeof value);
  }

  void describe(Triple grid, Triple block, uint32_t shared_size) {
    constexpr uint16_t dimensions = 3;
    const uint32_t blocks[] = {grid.x, grid.y, grid.z}, threads[] = {block.x, block.y, block.z};
    put(packet + 2, dimensions);
    put(packet + 28, shared_size);
    for (int i = 0; i < dimensions; i++) {
      put(packet + 4 + 2 * i, uint16_t(threads[i]));
      put(packet + 12 + 4 * i, blocks[i] * threads[i]);
      if (rocm_cpu_module.code_object_version < 5) continue;
      put(implicit + 4 * i, blocks[i]);
      put(implicit + 12 + 2 * i, uint16_t(threads[i]));
    }
    put(implicit + 64, dimensions);
    put(implicit + 120, shared_size);
  }
};

Stream* Device::new_stream() {
  const std::lock_guard lock(mutex);
  Stream* stream = new Stream{*this};
  return streams_[stream] = stream;
}

Stream& Device::stream(const void* handle) {
  const std::lock_guard lock(mutex);
  const auto found = streams_.find(handle);
  return found == streams_.end() ? default_stream_ : *found->second;
}

void Device::run(Launch launch) {
  if (!description_) {
    description_ = new Description(*this);
    // The plugin looks for this file, and warns of a program that has passed without running a kernel.
    const char* file = std::getenv(contract::launched_file);
    if (std::FILE* created = file ? std::fopen(file, "w") : nullptr) std::fclose(created);
  }
  description_->describe(launch.grid, launch.block, launch.dynamic_shared_size);
  launch.dispatch_packet = description_->packet;
  launch.implicit_arguments = description_->implicit;
  memory.dynamic_shared->size = launch.dynamic_shared_size;
  catch_crashes();
  for (uint32_t z = 0; z < launch.grid.z; z++) {
    for (uint32_t y = 0; y < launch.grid.y; y++) {
      for (uint32_t x = 0; x < launch.grid.x; x++) Block(*this, launch, {x, y, z}).run();
    }
  }
  tell(&Observer::launch_ended, *this, launch);
}

void Stream::run(Launch launch) {
  const std::lock_guard lock(device.mutex);
  device.run(launch);
}

void Stream::record(Event& event) {
  const std::lock_guard lock(device.mutex);
  event = {true, ++device.clock};
}

}  // namespace rocm_cpu
