// What the plugin writes about the device code. Contract.java writes contract.h, with all that both sides know.
#pragma once

#include <cstdint>

#include "contract.h"

namespace rocm_cpu {

struct Parameter {
  uint32_t offset, size;
};

struct Symbol {
  const char* name;
  void* address;  // For a kernel, a function that takes the place of its arguments.
  uint64_t size;  // For a kernel, the most threads in a block.
  uint64_t kind;
  const Parameter* parameters;
  uint32_t parameter_count, shared_size;
};

struct Module {
  const char* target;
  const char* obstacle;  // What keeps all of its kernels from running, or nothing.
  const Symbol* symbols;
  uint32_t symbol_count, wave_size, generation, code_object_version, is_watched;
};

extern "C" const Module rocm_cpu_module;

struct Call;
struct Group;
using Handler = void (*)(Call&);
using Collective = void (*)(const Group&);

// One for each intrinsic that the device code calls.
struct Intrinsic {
  const char* name;
  const uint32_t* sizes;  // The result's, then each operand's.
  // These are looked up at the first call. The row is for a function that serves a whole table.
  Handler handler;
  Collective collective;
  const void* row;
};

struct Region;

// One for each access in the device code. It goes ahead without the runtime if address - start < count.
struct Window {
  uintptr_t start;
  uint64_t count;
  Region* region;  // The one that it last used.
};

struct Triple {
  uint32_t x, y, z;
};

inline Triple index_of(uint64_t number, Triple size) {
  return {uint32_t(number % size.x), uint32_t(number / size.x % size.y), uint32_t(number / size.x / size.y)};
}

struct Lane;

// What device code reads for itself.
struct Running {
  Lane* lane;
  const void* dispatch_packet;
  const void* implicit_arguments;
  Triple block, block_size, grid_size;
  // What device code hands over beside a call or an access. See Contract.java.
  alignas(16) char slots[contract::slot_count][contract::slot_size];
};

extern "C" Running rocm_cpu_running;

template <typename T>
T& slot(int number) {
  return *reinterpret_cast<T*>(rocm_cpu_running.slots[number]);
}

static_assert(sizeof(Symbol) == contract::symbol_size && sizeof(Module) == contract::module_size &&
              sizeof(Intrinsic) == contract::intrinsic_size && sizeof(Window) == contract::window_size &&
              sizeof(Running) == contract::running_size);

}  // namespace rocm_cpu
