// What the plugin writes about the device code. Contract.java writes contract.h, with all that both sides know.
#pragma once

#include <cstdint>

#include "contract.h"

namespace rocm_cpu {

struct Symbol {
  const char* name;
  void* address;  // For a kernel, a function that takes hipLaunchKernel's array of arguments.
  uint64_t size;  // For a kernel, the most threads in a block.
  uint64_t kind;
};

struct Module {
  const char* target;
  const char* obstacle;  // What keeps all of its kernels from running, or nothing.
  const Symbol* symbols;
  uint32_t symbol_count, wave_size, generation, code_object_version;
};

extern "C" const Module rocm_cpu_module;

struct Call;
struct Group;
using Handler = void (*)(Call&);
using Collective = void (*)(const Group&);

// One for each intrinsic that the device code declares.
struct Intrinsic {
  const char* name;
  uint64_t result_size, operand_size;
  Handler handler;  // These are looked up at the first call.
  Collective collective;
};

static_assert(sizeof(Symbol) == contract::symbol_size && sizeof(Module) == contract::module_size &&
              sizeof(Intrinsic) == contract::intrinsic_size);

}  // namespace rocm_cpu
