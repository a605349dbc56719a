// HIP's functions that launch a kernel, or say how it would run.
#include "hip.h"

using namespace rocm_cpu;

namespace {

bool is_valid_size(uint64_t blocks, uint64_t threads, uint64_t most_blocks) {
  return blocks > 0 && blocks <= most_blocks && threads > 0 && threads <= contract::most_threads &&
         blocks * threads <= UINT32_MAX;
}

hipError_t find_kernel(const Symbol*& kernel, const void* host) {
  kernel = registered_symbol(host);
  return require(kernel && kernel->kind == contract::kernel_symbol, hipErrorInvalidDeviceFunction);
}

}  // namespace

hipError_t rocm_cpu::kernel_work(Work& work, const void* host, dim3 grid, dim3 block, void** arguments,
                                 size_t shared_size) {
  const Symbol* kernel;
  // HIP only returns an error, which most programs ignore after a launch, so that they would pass without their kernel.
  if (find_kernel(kernel, host) != hipSuccess) {
    if (kernel || !machine().symbols.count(host)) {
      fail("A launch names %p, which is no kernel of this program or of its libraries.", host);
    }
    fail(
        "A kernel was launched that the device code lacks. Do not let __HIP_DEVICE_COMPILE__ hide a kernel or its "
        "launch.");
  }
  const uint64_t most_blocks = rocm_cpu_module.generation >= 12 ? 65536 : UINT32_MAX;
  TRY(require(is_valid_size(grid.x, block.x, UINT32_MAX) && is_valid_size(grid.y, block.y, most_blocks) &&
                  is_valid_size(grid.z, block.z, most_blocks) && block.x * block.y * block.z <= contract::most_threads,
              hipErrorInvalidConfiguration));
  TRY(require(shared_size <= shared_memory_size() && (arguments || kernel->parameter_count == 0)));
  TRY(require(block.x * block.y * block.z <= kernel->size, hipErrorLaunchFailure));
  if (*rocm_cpu_module.obstacle) unsupported(rocm_cpu_module.obstacle);
  std::vector<char> copy(1);
  for (uint32_t i = 0; i < kernel->parameter_count; i++) {
    const auto [offset, size] = kernel->parameters[i];
    copy.resize(offset + size + 1);
    std::memcpy(&copy[offset], arguments[i], size);
  }
  work.kernel = {kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_size, std::move(copy), false};
  return hipSuccess;
}

HIP_FUNCTION(hipLaunchKernel, const void* host, dim3 grid, dim3 block, void** arguments, size_t shared_size,
             void* stream) {
  Work work;
  TRY(kernel_work(work, host, grid, block, arguments, shared_size));
  return enqueue(stream, hipGraphNodeTypeKernel, std::move(work));
}

HIP_FUNCTION(hipLaunchCooperativeKernel, const void* host, dim3 grid, dim3 block, void** arguments,
             unsigned shared_size, void* stream) {
  Work work;
  TRY(kernel_work(work, host, grid, block, arguments, shared_size));
  TRY(require(work.kernel->blocks() <= work.kernel->blocks_at_once(), hipErrorCooperativeLaunchTooLarge));
  work.kernel->cooperative = true;
  return enqueue(stream, hipGraphNodeTypeKernel, std::move(work));
}

HIP_FUNCTION(hipExtLaunchKernel, const void* host, dim3 grid, dim3 block, void** arguments, size_t shared_size,
             void* stream, Event* start, Event* stop) {
  if (start) TRY(record(start, stream));
  TRY(api::hipLaunchKernel(host, grid, block, arguments, shared_size, stream));
  return stop ? record(stop, stream) : hipSuccess;
}

HIP_FUNCTION(hipOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, const void* host, int threads,
             size_t shared_size) {
  const Symbol* kernel;
  TRY(find_kernel(kernel, host));
  TRY(require(threads > 0));
  const bool fits = threads <= int(contract::most_threads);
  return answer(blocks, fits ? blocks_of_a_unit(threads, kernel->shared_size + shared_size) : 0);
}

HIP_SYNONYM(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, hipOccupancyMaxActiveBlocksPerMultiprocessor)

HIP_FUNCTION(hipOccupancyMaxPotentialBlockSize, int* blocks, int* threads, const void* host, size_t shared_size,
             int limit) {
  const Symbol* kernel;
  TRY(find_kernel(kernel, host));
  TRY(answer(threads, limit > 0 ? std::min<int>(limit, kernel->size) : kernel->size));
  return answer(blocks, gpu().units * blocks_of_a_unit(*threads, kernel->shared_size + shared_size));
}

// Registers and scratch memory are decided by the GPU's back end, which does not run here.
HIP_FUNCTION(hipFuncGetAttributes, hipFuncAttributes* attributes, const void* host) {
  const Symbol* kernel;
  TRY(find_kernel(kernel, host));
  hipFuncAttributes found{};
  found.maxThreadsPerBlock = kernel->size;
  found.sharedSizeBytes = kernel->shared_size;
  found.maxDynamicSharedSizeBytes = shared_memory_size() - kernel->shared_size;
  found.binaryVersion = 10 * rocm_cpu_module.generation;
  found.numRegs = 32;
  return answer(attributes, found);
}

// These are hints.
HIP_FUNCTION(hipFuncSetAttribute, void) { return hipSuccess; }
HIP_SYNONYM(hipFuncSetCacheConfig, hipFuncSetAttribute)
HIP_SYNONYM(hipFuncSetSharedMemConfig, hipFuncSetAttribute)
