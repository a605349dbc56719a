// HIP's functions for memory. A stream does its work at once, so an asynchronous call is the plain one.
#include <algorithm>

#include "hip.h"

using namespace rocm_cpu;

namespace {

hipError_t allocate_for(void** place, size_t size, const char* how, Region::Side side) {
  const std::lock_guard lock(device().mutex);
  void* start = size && place ? device().memory.allocate(size, how, side) : nullptr;
  return answer(place, start) == hipSuccess ? require(start || !size, hipErrorOutOfMemory) : hipErrorInvalidValue;
}

template <typename Value>
hipError_t fill_with(void* start, Value value, size_t count) {
  const std::lock_guard lock(device().mutex);
  if (count && !device().memory.is_valid_range(start, count * sizeof value)) return report(hipErrorInvalidValue);
  std::fill_n(static_cast<Value*>(start), count, value);
  return hipSuccess;
}

hipError_t find_variable(const void* host, size_t size, size_t offset, void** place) {
  const Symbol* symbol = registered_symbol(host);
  if (!symbol) return report(hipErrorInvalidSymbol);
  if (size > symbol->size || offset > symbol->size - size) return report(hipErrorInvalidValue);
  return answer(place, static_cast<char*>(symbol->address) + offset);
}

}  // namespace

#define ALLOCATOR(name, side) \
  HIP_FUNCTION(name, void** place, size_t size) { return allocate_for(place, size, "a " #name, Region::side); }
ALLOCATOR(hipMalloc, device)
ALLOCATOR(hipMallocAsync, device)
ALLOCATOR(hipExtMallocWithFlags, device)
ALLOCATOR(hipMallocManaged, both)
ALLOCATOR(hipHostMalloc, host)
ALLOCATOR(hipHostAlloc, host)
ALLOCATOR(hipMallocHost, host)

HIP_FUNCTION(hipMallocPitch, void** place, size_t* pitch, size_t width, size_t height) {
  if (answer(pitch, (width + 255) / 256 * 256) != hipSuccess) return hipErrorInvalidValue;
  return allocate_for(place, *pitch * height, "a hipMallocPitch", Region::device);
}

HIP_FUNCTION(hipFree, void* start) {
  const std::lock_guard lock(device().mutex);
  return require(!start || device().memory.release(start));
}

HIP_FUNCTION(hipFreeAsync, void* start) { return rocm_cpu_hipFree(start); }
HIP_FUNCTION(hipHostFree, void* start) { return rocm_cpu_hipFree(start); }
HIP_FUNCTION(hipFreeHost, void* start) { return rocm_cpu_hipFree(start); }

HIP_FUNCTION(hipHostRegister, void* start, size_t size) {
  const std::lock_guard lock(device().mutex);
  if (!start || !size) return report(hipErrorInvalidValue);
  if (device().memory.at(start)) return report(hipErrorHostMemoryAlreadyRegistered);
  device().memory.add(start, size, Region::registered, "a hipHostRegister", Region::host);
  return hipSuccess;
}

HIP_FUNCTION(hipHostUnregister, void* start) {
  const std::lock_guard lock(device().mutex);
  return require(device().memory.remove(start, Region::registered), hipErrorHostMemoryNotRegistered);
}

HIP_FUNCTION(hipHostGetDevicePointer, void** place, void* host) {
  const std::lock_guard lock(device().mutex);
  return device().memory.at(host) ? answer(place, host) : report(hipErrorInvalidValue);
}

// HIP 6 renamed the first member, and began to answer for the host's own memory.
#if HIP_VERSION_MAJOR >= 6
HIP_FUNCTION(hipPointerGetAttributes, hipPointerAttribute_t* attributes, void* address) {
  const std::lock_guard lock(device().mutex);
  const Region* region = device().memory.at(address);
  hipPointerAttribute_t found{};
  if (region && region->kind != Region::freed) {
    const hipMemoryType types[] = {hipMemoryTypeDevice, hipMemoryTypeHost, hipMemoryTypeManaged};
    found.type = types[region->side];
    found.devicePointer = address;
    found.hostPointer = region->side == Region::device ? nullptr : address;
    found.isManaged = region->side == Region::both;
  }
  return answer(attributes, found);
}
#endif

HIP_FUNCTION(hipMemGetInfo, size_t* available, size_t* total) {
  const std::lock_guard lock(device().mutex);
  const hipError_t status = answer(available, device_memory_size - device().memory.allocated());
  return status == hipSuccess ? answer(total, device_memory_size) : status;
}

HIP_FUNCTION(hipMemPrefetchAsync, void) { return hipSuccess; }
HIP_FUNCTION(hipMemAdvise, void) { return hipSuccess; }

HIP_FUNCTION(hipMemcpy, void* to, const void* from, size_t size) {
  if (size == 0) return hipSuccess;
  const std::lock_guard lock(device().mutex);
  if (!device().memory.is_valid_range(to, size) || !device().memory.is_valid_range(from, size))
    return report(hipErrorInvalidValue);
  std::memmove(to, from, size);
  return hipSuccess;
}

HIP_FUNCTION(hipMemcpy2D, char* to, size_t to_pitch, const char* from, size_t from_pitch, size_t width, size_t height) {
  hipError_t status = require(width <= to_pitch && width <= from_pitch, hipErrorInvalidPitchValue);
  for (size_t row = 0; row < height && status == hipSuccess; row++) {
    status = rocm_cpu_hipMemcpy(to + row * to_pitch, from + row * from_pitch, width);
  }
  return status;
}

HIP_FUNCTION(hipMemset, void* start, int value, size_t count) { return fill_with(start, uint8_t(value), count); }
HIP_FUNCTION(hipMemsetD16, void* start, uint16_t value, size_t count) { return fill_with(start, value, count); }
HIP_FUNCTION(hipMemsetD32, void* start, uint32_t value, size_t count) { return fill_with(start, value, count); }

HIP_FUNCTION(hipMemset2D, char* start, size_t pitch, int value, size_t width, size_t height) {
  hipError_t status = require(width <= pitch);
  for (size_t row = 0; row < height && status == hipSuccess; row++) {
    status = rocm_cpu_hipMemset(start + row * pitch, value, width);
  }
  return status;
}

HIP_FUNCTION(hipGetSymbolAddress, void** place, const void* symbol) { return find_variable(symbol, 0, 0, place); }

HIP_FUNCTION(hipGetSymbolSize, size_t* size, const void* host) {
  const Symbol* symbol = registered_symbol(host);
  return symbol ? answer(size, symbol->size) : report(hipErrorInvalidSymbol);
}

HIP_FUNCTION(hipMemcpyToSymbol, const void* symbol, const void* from, size_t size, size_t offset) {
  void* to = nullptr;
  const hipError_t status = find_variable(symbol, size, offset, &to);
  return status == hipSuccess ? rocm_cpu_hipMemcpy(to, from, size) : status;
}

HIP_FUNCTION(hipMemcpyFromSymbol, void* to, const void* symbol, size_t size, size_t offset) {
  void* from = nullptr;
  const hipError_t status = find_variable(symbol, size, offset, &from);
  return status == hipSuccess ? rocm_cpu_hipMemcpy(to, from, size) : status;
}

// These differ only in later parameters, such as a stream or a direction, which the functions above do not read.
#define SAME_AS(original, name) void rocm_cpu_##name() __asm__(#name) __attribute__((alias(#original)))
SAME_AS(hipMemcpy, hipMemcpyAsync);
SAME_AS(hipMemcpy, hipMemcpyWithStream);
SAME_AS(hipMemcpy, hipMemcpyHtoD);
SAME_AS(hipMemcpy, hipMemcpyHtoDAsync);
SAME_AS(hipMemcpy, hipMemcpyDtoH);
SAME_AS(hipMemcpy, hipMemcpyDtoHAsync);
SAME_AS(hipMemcpy, hipMemcpyDtoD);
SAME_AS(hipMemcpy, hipMemcpyDtoDAsync);
SAME_AS(hipMemcpy2D, hipMemcpy2DAsync);
SAME_AS(hipMemset, hipMemsetAsync);
SAME_AS(hipMemset2D, hipMemset2DAsync);
SAME_AS(hipMemset, hipMemsetD8);
SAME_AS(hipMemset, hipMemsetD8Async);
SAME_AS(hipMemsetD16, hipMemsetD16Async);
SAME_AS(hipMemsetD32, hipMemsetD32Async);
SAME_AS(hipMemcpyToSymbol, hipMemcpyToSymbolAsync);
SAME_AS(hipMemcpyFromSymbol, hipMemcpyFromSymbolAsync);
