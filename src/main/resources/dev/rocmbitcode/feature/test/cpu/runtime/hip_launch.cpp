// The functions that clang's host code calls to register kernels and variables, and to launch a kernel.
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

bool is_valid_size(uint64_t blocks, uint64_t threads) {
  return blocks > 0 && threads > 0 && threads <= contract::most_threads && blocks * threads <= UINT32_MAX;
}

}  // namespace
}  // namespace rocm_cpu

using namespace rocm_cpu;

extern "C" {

void* __hipRegisterFatBinary(void* binary) { return binary; }

void __hipUnregisterFatBinary(void*) {}

void __hipRegisterFunction(void*, const void* host, const char* name) { device().symbols[host] = symbol_named(name); }

void __hipRegisterVar(void*, const void* host, const char* name) { device().symbols[host] = symbol_named(name); }

// On both sides, a __managed__ variable is a pointer to its value.
void __hipRegisterManagedVar(void*, void** host, const void* initial, const char* name, size_t size) {
  if (*host) return;  // A library's variable is registered in the way of each offload driver.
  *host = std::memcpy(device().memory.allocate(size, name, Region::both), initial, size);
  if (const Symbol* pointer = symbol_named(name)) *static_cast<void**>(pointer->address) = *host;
  device().symbols[*host] = new Symbol{name, *host, size, contract::variable_symbol};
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

hipError_t hipLaunchKernel(const void* host, dim3 grid, dim3 block, void** arguments, size_t shared_size,
                           hipStream_t stream) {
  const Symbol* kernel = registered_symbol(host);
  if (!kernel && device().symbols.count(host)) {
    fail(
        "A kernel was launched that the device code lacks. Do not let __HIP_DEVICE_COMPILE__ hide a kernel or its "
        "launch.");
  }
  // HIP only returns an error, which most programs ignore after a launch, so that they would pass without their kernel.
  if (!kernel || kernel->kind != contract::kernel_symbol) {
    fail("A launch names %p, which is no kernel of this program or of its libraries.", host);
  }
  if (!is_valid_size(grid.x, block.x) || !is_valid_size(grid.y, block.y) || !is_valid_size(grid.z, block.z) ||
      block.x * block.y * block.z > contract::most_threads) {
    return report(hipErrorInvalidConfiguration);
  }
  if (shared_size > shared_memory_size()) return report(hipErrorInvalidValue);
  if (block.x * block.y * block.z > kernel->size) return report(hipErrorLaunchFailure);
  if (*rocm_cpu_module.obstacle) unsupported(rocm_cpu_module.obstacle);
  device().stream(stream).run(
      {kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, arguments, shared_size, nullptr, nullptr});
  return hipSuccess;
}
}

HIP_FUNCTION(hipExtLaunchKernel, const void* host, dim3 grid, dim3 block, void** arguments, size_t shared_size,
             hipStream_t stream, hipEvent_t start, hipEvent_t stop) {
  if (start) (void)hipEventRecord(start, stream);
  const hipError_t status = hipLaunchKernel(host, grid, block, arguments, shared_size, stream);
  if (stop) (void)hipEventRecord(stop, stream);
  return status;
}

HIP_FUNCTION(hipOccupancyMaxPotentialBlockSize, int* blocks, int* threads, const void* host, size_t, int limit) {
  const Symbol* kernel = registered_symbol(host);
  if (!kernel) return report(hipErrorInvalidDeviceFunction);
  const int most = kernel->size;
  return answer(blocks, 1) == hipSuccess ? answer(threads, limit > 0 && limit < most ? limit : most)
                                         : hipErrorInvalidValue;
}

// These are hints.
HIP_FUNCTION(hipFuncSetAttribute, void) { return hipSuccess; }
HIP_FUNCTION(hipFuncSetCacheConfig, void) { return hipSuccess; }
