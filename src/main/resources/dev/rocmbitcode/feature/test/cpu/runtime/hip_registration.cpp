// The functions that clang's host code calls to register kernels and variables, and to pass on what stands in <<< >>>.
#include "hip.h"

namespace rocm_cpu {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared_size;
  hipStream_t stream;
};

thread_local std::vector<Configuration> configurations;

const Symbol* symbol_named(const char* name) {
  for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
    if (std::strcmp(rocm_cpu_module.symbols[i].name, name) == 0) return &rocm_cpu_module.symbols[i];
  }
  return nullptr;
}

}  // namespace
}  // namespace rocm_cpu

using namespace rocm_cpu;

extern "C" {

void* __hipRegisterFatBinary(void* binary) { return binary; }

void __hipUnregisterFatBinary(void*) {}

void __hipRegisterFunction(void*, const void* host, const char* name) { machine().symbols[host] = symbol_named(name); }

void __hipRegisterVar(void*, const void* host, const char* name) { machine().symbols[host] = symbol_named(name); }

// On both sides, a __managed__ variable is a pointer to its value.
void __hipRegisterManagedVar(void*, void** host, const void* initial, const char* name, size_t size) {
  if (*host) return;  // A library's variable is registered in the way of each offload driver.
  *host = std::memcpy(machine().memory.allocate(size, name, Region::on_both, true)->address(), initial, size);
  if (const Symbol* pointer = symbol_named(name)) *static_cast<void**>(pointer->address) = *host;
  machine().symbols[*host] = new Symbol{name, *host, size, contract::variable_symbol, nullptr, 0, 0};
}

// The new offload driver calls none of the functions above. It leaves a list of LLVM's EntryTy in a section.
struct OffloadEntry {
  uint64_t reserved;
  uint16_t version, kind;
  uint32_t flags;
  void* address;
  const char* name;
  uint64_t size, data;
  void** managed_pointer;
};
extern const OffloadEntry __start_llvm_offload_entries[] __attribute__((weak));
extern const OffloadEntry __stop_llvm_offload_entries[] __attribute__((weak));

__attribute__((constructor(101))) static void register_offload_entries() {
  for (auto entry = __start_llvm_offload_entries; entry != __stop_llvm_offload_entries; entry++) {
    if (entry->managed_pointer) {
      __hipRegisterManagedVar(nullptr, entry->managed_pointer, entry->address, entry->name, entry->size);
    } else {
      __hipRegisterVar(nullptr, entry->address, entry->name);
    }
  }
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size, hipStream_t stream) {
  configurations.push_back({grid, block, shared_size, stream});
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_size, hipStream_t* stream) {
  const Configuration last = configurations.back();
  configurations.pop_back();
  *grid = last.grid;
  *block = last.block;
  *shared_size = last.shared_size;
  *stream = last.stream;
  return hipSuccess;
}
}
