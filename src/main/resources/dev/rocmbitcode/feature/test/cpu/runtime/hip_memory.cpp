// HIP's functions that allocate and describe memory.
#include "hip.h"

using namespace rocm_cpu;

namespace {

Region* allocation_at(const void* start) {
  Region* region = machine().memory.at(start);
  return region && region->kind == Region::allocated && region->address() == start ? region : nullptr;
}

Region* live_region(const void* address) {
  Region* region = machine().memory.at(address);
  return region && region->kind != Region::freed ? region : nullptr;
}

void count(Pool& pool, int64_t change) {
  auto& amounts = pool.attributes;
  const uint64_t now = amounts[hipMemPoolAttrReservedMemCurrent] = amounts[hipMemPoolAttrUsedMemCurrent] += change;
  for (int high : {hipMemPoolAttrUsedMemHigh, hipMemPoolAttrReservedMemHigh})
    amounts[high] = std::max(amounts[high], now);
}

hipError_t allocate_on(Device& device, void** place, size_t size, const char* how, Region::Side side, unsigned flags) {
  TRY(answer(place, nullptr));
  if (size == 0) return hipSuccess;
  // The host may use memory that is fine-grained or uncached, where its machine can map all of a GPU's.
  const bool for_host = side != Region::on_device || flags;
  Region* region = size > device.available() ? nullptr : machine().memory.allocate(size, how, side, for_host);
  TRY(require(region, hipErrorOutOfMemory));
  region->device = device.number;
  region->flags = flags;
  region->must_be_freed = true;
  region->made = Trace::here();
  device.allocated += size;
  return answer(place, region->address());
}

// The first three attributes are switches, and the others are amounts.
size_t size_of(hipMemPoolAttr attribute) { return attribute < hipMemPoolAttrReleaseThreshold ? 4 : 8; }

hipError_t allocate(void** place, size_t size, const char* how, Region::Side side, unsigned flags = 0) {
  return allocate_on(device(), place, size, how, side, flags);
}

hipError_t release(void* start, const Trace& call) {
  Region* region = allocation_at(start);
  TRY(require(region && region->device >= 0));
  machine().devices[region->device]->allocated -= region->size;
  if (region->pool) count(*region->pool, -region->size);
  machine().memory.release(*region, call);
  return hipSuccess;
}

}  // namespace

#define ALLOCATOR(name, side, flags)                                               \
  HIP_FUNCTION(name, void** place, size_t size, [[maybe_unused]] unsigned given) { \
    return allocate(place, size, "a " #name, Region::side, flags);                 \
  }
ALLOCATOR(hipMalloc, on_device, 0)
ALLOCATOR(hipExtMallocWithFlags, on_device, given)
ALLOCATOR(hipMallocManaged, on_both, given)
ALLOCATOR(hipHostMalloc, on_host, given)
ALLOCATOR(hipHostAlloc, on_host, given)
ALLOCATOR(hipMallocHost, on_host, 0)
ALLOCATOR(hipMemAllocHost, on_host, 0)
#undef ALLOCATOR

HIP_FUNCTION(hipMallocPitch, void** place, size_t* pitch, size_t width, size_t height) {
  TRY(answer(pitch, (width + 255) / 256 * 256));
  return allocate(place, *pitch * height, "a hipMallocPitch", Region::on_device);
}

HIP_SYNONYM(hipMemAllocPitch, hipMallocPitch)

HIP_FUNCTION(hipMalloc3D, hipPitchedPtr* place, hipExtent extent) {
  TRY(answer(place, hipPitchedPtr{nullptr, 0, extent.width, extent.height}));
  return api::hipMallocPitch(&place->ptr, &place->pitch, extent.width, extent.height * extent.depth);
}

HIP_FUNCTION(hipFree, void* start) {
  if (!start) return hipSuccess;
  const Region* region = allocation_at(start);
  if (region && region->device >= 0) machine().wait_for(*machine().devices[region->device]);
  return release(start, Trace::here());
}

HIP_SYNONYM(hipHostFree, hipFree)
HIP_SYNONYM(hipFreeHost, hipFree)

HIP_FUNCTION(hipHostRegister, void* start, size_t size, unsigned flags) {
  TRY(require(start && size));
  TRY(require(!machine().memory.at(start), hipErrorHostMemoryAlreadyRegistered));
  Region* region = machine().memory.add(start, size, Region::registered, "a hipHostRegister", Region::on_host);
  region->flags = flags;
  region->made = Trace::here();
  return hipSuccess;
}

HIP_FUNCTION(hipHostUnregister, void* start) {
  machine().wait_for(device());
  const Region* region = machine().memory.at(start);
  TRY(require(region && region->kind == Region::registered && region->address() == start,
              hipErrorHostMemoryNotRegistered));
  machine().memory.remove(start);
  return hipSuccess;
}

HIP_FUNCTION(hipHostGetDevicePointer, void** place, void* host) {
  return live_region(host) ? answer(place, host) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipHostGetFlags, unsigned* flags, void* host) {
  const Region* region = live_region(host);
  return region && region->side == Region::on_host ? answer(flags, region->flags) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipMemGetAddressRange, void** start, size_t* size, void* address) {
  const Region* region = live_region(address);
  TRY(require(region, hipErrorNotFound));
  if (start) *start = region->address();
  if (size) *size = region->size;
  return hipSuccess;
}

HIP_FUNCTION(hipMemPtrGetInfo, void* address, size_t* size) {
  return api::hipMemGetAddressRange(nullptr, size, address);
}

// HIP 6 renamed the first member, and began to answer for the host's own memory.
HIP_FUNCTION(hipPointerGetAttributes, hipPointerAttribute_t* attributes, void* address) {
  const Region* region = live_region(address);
  hipPointerAttribute_t found{};
  if (region) {
#if HIP_VERSION_MAJOR >= 6
    const hipMemoryType types[] = {hipMemoryTypeDevice, hipMemoryTypeHost, hipMemoryTypeManaged};
    found.type = types[region->side];
#else
    found.memoryType = region->side == Region::on_device ? hipMemoryTypeDevice : hipMemoryTypeHost;
#endif
    found.device = std::max(0, region->device);
    found.devicePointer = address;
    found.hostPointer = region->side == Region::on_device ? nullptr : address;
    found.isManaged = region->side == Region::on_both;
    found.allocationFlags = region->flags;
  }
  TRY(require(region || HIP_VERSION_MAJOR >= 6));
  return answer(attributes, found);
}

HIP_FUNCTION(hipMemGetInfo, size_t* available, size_t* total) {
  if (available) *available = device().available();
  if (total) *total = Device::memory_size();
  return hipSuccess;
}

// These are hints.
HIP_FUNCTION(hipMemPrefetchAsync, void) { return hipSuccess; }
HIP_SYNONYM(hipMemAdvise, hipMemPrefetchAsync)
HIP_SYNONYM(hipStreamAttachMemAsync, hipMemPrefetchAsync)
HIP_SYNONYM(hipMemPoolTrimTo, hipMemPrefetchAsync)

// The memory is there at once, which is sooner than HIP promises.
HIP_FUNCTION(hipMallocFromPoolAsync, void** place, size_t size, Pool* pool, void* handle) {
  FIND_STREAM(stream, handle);
  TRY(require(pool));
  TRY(allocate_on(*machine().devices[pool->device], place, size, "a hipMallocAsync", Region::on_device, 0));
  if (*place) count(*(allocation_at(*place)->pool = pool), size);
  return hipSuccess;
}

HIP_FUNCTION(hipMallocAsync, void** place, size_t size, void* handle) {
  FIND_STREAM(stream, handle);
  return api::hipMallocFromPoolAsync(place, size, stream->device.pool, handle);
}

// A graph may run again, so it keeps its memory.
HIP_FUNCTION(hipFreeAsync, void* start, void* handle) {
  FIND_STREAM(stream, handle);
  TRY(require(!start || allocation_at(start)));
  if (!start) return hipSuccess;
  allocation_at(start)->must_be_freed = false;
  if (stream->capture.graph) return hipSuccess;
  return enqueue(handle, hipGraphNodeTypeEmpty, action([=, call = Trace::here()] { (void)release(start, call); }));
}

HIP_FUNCTION(hipMemPoolCreate, Pool** pool, const hipMemPoolProps* about) {
  TRY(require(pool && about && require_device(about->location.id) == hipSuccess));
  return answer(pool, new Pool{about->location.id});
}

// Its allocations live on, and still point to it.
HIP_FUNCTION(hipMemPoolDestroy, Pool* pool) {
  TRY(require(pool));
  Device& owner = *machine().devices[pool->device];
  if (owner.pool == pool) owner.pool = &owner.default_pool;
  return require(pool != &owner.default_pool);
}

HIP_FUNCTION(hipDeviceGetDefaultMemPool, Pool** pool, int number) {
  TRY(require_device(number));
  return answer(pool, &machine().devices[number]->default_pool);
}

HIP_FUNCTION(hipDeviceGetMemPool, Pool** pool, int number) {
  TRY(require_device(number));
  return answer(pool, machine().devices[number]->pool);
}

HIP_FUNCTION(hipDeviceSetMemPool, int number, Pool* pool) {
  TRY(require(pool && pool->device == number));
  return answer(&machine().devices[number]->pool, pool);
}

HIP_FUNCTION(hipMemPoolGetAttribute, Pool* pool, hipMemPoolAttr attribute, void* value) {
  TRY(require(pool && value));
  const uint64_t unset = attribute < hipMemPoolAttrReleaseThreshold;
  std::memcpy(value, &pool->attributes.emplace(attribute, unset).first->second, size_of(attribute));
  return hipSuccess;
}

HIP_FUNCTION(hipMemPoolSetAttribute, Pool* pool, hipMemPoolAttr attribute, const void* value) {
  TRY(require(pool && value && attribute != hipMemPoolAttrUsedMemCurrent &&
              attribute != hipMemPoolAttrReservedMemCurrent));
  std::memcpy(&pool->attributes[attribute], value, size_of(attribute));
  return hipSuccess;
}

HIP_FUNCTION(hipMemPoolSetAccess, Pool* pool, const hipMemAccessDesc* list, size_t length) {
  TRY(require(pool && list));
  machine().memory.close_windows();
  for (const hipMemAccessDesc* each = list; each != list + length; each++) {
    TRY(require_device(each->location.id));
    const uint64_t bit = 1ull << each->location.id;
    pool->peers = each->flags ? pool->peers | bit : pool->peers & ~bit;
  }
  return hipSuccess;
}
