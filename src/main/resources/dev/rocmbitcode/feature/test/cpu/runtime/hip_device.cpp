// HIP's functions that choose and describe the devices.
#include <cstdio>
#include <string>

#include "hip.h"

using namespace rocm_cpu;

namespace {

[[maybe_unused]] constexpr int wall_clock_khz = 100000;

hipDeviceProp_t properties_of(int number) {
  hipDeviceProp_t p{};
  std::snprintf(p.name, sizeof p.name, "%s on the CPU", gpu().name);
  std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", rocm_cpu_module.target);
  p.major = rocm_cpu_module.generation;
  const char* minor = p.gcnArchName + std::strlen("gfx") + (p.major < 10 ? 1 : 2);
  std::sscanf(minor + (*minor == '-'), "%1d", &p.minor);
  p.warpSize = rocm_cpu_module.wave_size;
  p.totalGlobalMem = Device::memory_size();
  p.totalConstMem = p.memPitch = INT32_MAX;
  p.sharedMemPerBlock = p.maxSharedMemoryPerMultiProcessor = shared_memory_size();
  p.regsPerBlock = 65536;
  p.maxThreadsPerBlock = contract::most_threads;
  p.maxThreadsPerMultiProcessor = threads_of_a_unit;
  for (int i = 0; i < 3; i++) {
    p.maxThreadsDim[i] = contract::most_threads;
    p.maxGridSize[i] = i == 0 ? INT32_MAX : 65536;
  }
  p.multiProcessorCount = gpu().units;
  p.l2CacheSize = gpu().l2_mib << 20;
  p.clockRate = gpu().megahertz * 1000;
  p.clockInstructionRate = 1000000;
  p.memoryClockRate = 1300000;
  p.memoryBusWidth = gpu().bus_bits;
  p.textureAlignment = p.texturePitchAlignment = 256;
  p.pciBusID = 1 + number;
  p.canMapHostMemory = p.managedMemory = p.concurrentManagedAccess = p.concurrentKernels = p.isLargeBar = 1;
  p.cooperativeLaunch = 1;
  hipDeviceArch_t& has = p.arch;
  has.hasGlobalInt32Atomics = has.hasGlobalInt64Atomics = has.hasGlobalFloatAtomicExch = has.hasFloatAtomicAdd = 1;
  has.hasSharedInt32Atomics = has.hasSharedInt64Atomics = has.hasSharedFloatAtomicExch = 1;
  has.hasWarpVote = has.hasWarpBallot = has.hasWarpShuffle = 1;
  has.hasDoubles = has.hasThreadFenceSystem = has.has3dGrid = 1;
#if HIP_VERSION_MAJOR >= 6
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = p.sharedMemPerBlock;
  p.regsPerMultiprocessor = p.regsPerBlock;
  p.maxBlocksPerMultiProcessor = p.maxThreadsPerMultiProcessor / p.maxThreadsPerBlock;
  p.persistingL2CacheMaxSize = p.l2CacheSize;
  p.asyncEngineCount = 8;
  p.deviceOverlap = p.unifiedAddressing = p.streamPrioritiesSupported = p.memoryPoolsSupported = 1;
  p.hostNativeAtomicSupported = p.hostRegisterSupported = p.globalL1CacheSupported = p.localL1CacheSupported = 1;
  p.uuid.bytes[0] = 1 + number;
#endif
  return p;
}

int attribute_of(const hipDeviceProp_t& p, hipDeviceAttribute_t attribute) {
#define IS(name, value) {hipDeviceAttribute##name, int64_t(value)}
  const std::pair<hipDeviceAttribute_t, int64_t> values[] = {
      IS(WarpSize, p.warpSize),
      IS(MaxThreadsPerBlock, p.maxThreadsPerBlock),
      IS(MaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor),
      IS(MaxBlocksPerMultiProcessor, p.maxThreadsPerMultiProcessor / p.maxThreadsPerBlock),
      IS(MaxBlockDimX, p.maxThreadsDim[0]),
      IS(MaxBlockDimY, p.maxThreadsDim[1]),
      IS(MaxBlockDimZ, p.maxThreadsDim[2]),
      IS(MaxGridDimX, p.maxGridSize[0]),
      IS(MaxGridDimY, p.maxGridSize[1]),
      IS(MaxGridDimZ, p.maxGridSize[2]),
      IS(MaxSharedMemoryPerBlock, p.sharedMemPerBlock),
      IS(MaxSharedMemoryPerMultiprocessor, p.sharedMemPerBlock),
      IS(SharedMemPerBlockOptin, p.sharedMemPerBlock),
      IS(SharedMemPerMultiprocessor, p.sharedMemPerBlock),
      IS(ReservedSharedMemPerBlock, 0),
      IS(MaxRegistersPerBlock, p.regsPerBlock),
      IS(MaxRegistersPerMultiprocessor, p.regsPerBlock),
      IS(TotalConstantMemory, p.totalConstMem),
      IS(TotalGlobalMem, p.totalGlobalMem),
      IS(MaxPitch, p.memPitch),
      IS(L2CacheSize, p.l2CacheSize),
      IS(MultiprocessorCount, p.multiProcessorCount),
      IS(PhysicalMultiProcessorCount, p.multiProcessorCount),
      IS(ClockRate, p.clockRate),
      IS(ClockInstructionRate, p.clockInstructionRate),
      IS(MemoryClockRate, p.memoryClockRate),
      IS(MemoryBusWidth, p.memoryBusWidth),
      IS(ComputeCapabilityMajor, p.major),
      IS(ComputeCapabilityMinor, p.minor),
      IS(ComputeMode, 0),
      IS(PciBusId, p.pciBusID),
      IS(PciDeviceId, 0),
      IS(AsicRevision, 0),
      IS(AsyncEngineCount, 8),
      IS(TextureAlignment, p.textureAlignment),
      IS(TexturePitchAlignment, p.texturePitchAlignment),
      IS(CanMapHostMemory, 1),
      IS(ManagedMemory, 1),
      IS(ConcurrentManagedAccess, 1),
      IS(ConcurrentKernels, 1),
      IS(CooperativeLaunch, 1),
      IS(MemoryPoolsSupported, 1),
      IS(StreamPrioritiesSupported, 1),
      IS(DeviceOverlap, 1),
      IS(UnifiedAddressing, 1),
      IS(HostNativeAtomicSupported, 1),
      IS(CanUseStreamWaitValue, 1),
      IS(IsLargeBar, 1),
      IS(FineGrainSupport, 1),
      IS(GlobalL1CacheSupported, 1),
      IS(LocalL1CacheSupported, 1),
      IS(CooperativeMultiDeviceLaunch, 0),
      IS(ImageSupport, 0),
      IS(Integrated, 0),
      IS(IsMultiGpuBoard, 0),
      IS(EccEnabled, 0),
      IS(KernelExecTimeout, 0),
      IS(ComputePreemptionSupported, 0),
      IS(PageableMemoryAccess, 0),
      IS(PageableMemoryAccessUsesHostPageTables, 0),
      IS(DirectManagedMemAccessFromHost, 0),
      IS(CanUseHostPointerForRegisteredMem, 0),
#if HIP_VERSION_MAJOR >= 6
      IS(WallClockRate, wall_clock_khz),
      IS(HostRegisterSupported, 1),
      IS(VirtualMemoryManagementSupported, 0),
#endif
  };
#undef IS
  for (const auto& [name, value] : values) {
    if (name == attribute) return std::min<int64_t>(value, INT32_MAX);
  }
  unsupported(("the hipDeviceAttribute_t with the value " + std::to_string(attribute)).c_str());
}

// The sizes of the stack, of printf's buffer and of the heap, by hipLimit_t.
constexpr size_t default_limits[] = {1024, 1 << 20, 8 << 20};

}  // namespace

HIP_FUNCTION(hipInit, void) { return hipSuccess; }
HIP_FUNCTION(hipRuntimeGetVersion, int* version) { return answer(version, HIP_VERSION); }
HIP_SYNONYM(hipDriverGetVersion, hipRuntimeGetVersion)
HIP_FUNCTION(hipGetDeviceCount, int* count) { return answer(count, machine().devices.size()); }
HIP_FUNCTION(hipGetDevice, int* number) { return answer(number, device_number); }

HIP_FUNCTION(hipDeviceGet, int* handle, int number) {
  TRY(require_device(number));
  return answer(handle, number);
}

HIP_FUNCTION(hipSetDevice, int number) {
  TRY(require_device(number));
  return answer(&device_number, number);
}

HIP_FUNCTION(hipSetDeviceFlags, unsigned flags) { return answer(&device().flags, flags); }
HIP_FUNCTION(hipGetDeviceFlags, unsigned* flags) { return answer(flags, device().flags); }
// These are hints.
HIP_SYNONYM(hipDeviceSetCacheConfig, hipInit)
HIP_SYNONYM(hipDeviceSetSharedMemConfig, hipInit)
HIP_FUNCTION(hipDeviceGetCacheConfig, hipFuncCache_t* config) { return answer(config, hipFuncCachePreferNone); }

HIP_FUNCTION(hipDeviceGetSharedMemConfig, hipSharedMemConfig* config) {
  return answer(config, hipSharedMemBankSizeFourByte);
}

HIP_FUNCTION(hipDeviceSynchronize, void) {
  machine().wait_for(device());
  return hipSuccess;
}

// HIP frees the device's memory. Here it stays, and is no leak.
HIP_FUNCTION(hipDeviceReset, void) {
  machine().memory.each([](Region& region) { region.must_be_freed &= region.device != device_number; });
  return api::hipDeviceSynchronize();
}

HIP_FUNCTION(hipDeviceTotalMem, size_t* size, int number) {
  TRY(require_device(number));
  return answer(size, Device::memory_size());
}

namespace api {
hipError_t get_properties(hipDeviceProp_t* properties, int number) {
  TRY(require_device(number));
  return answer(properties, properties_of(number));
}
}  // namespace api

// HIP's header renames this function for each layout of the structure.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int number) {
  return Entry<api::get_properties>::call(properties, number);
}

HIP_FUNCTION(hipDeviceGetName, char* name, int size, int number) {
  TRY(require_device(number));
  return require(name && size > 0 && std::snprintf(name, size, "%s", properties_of(number).name) > 0);
}

HIP_FUNCTION(hipDeviceGetPCIBusId, char* name, int size, int number) {
  TRY(require_device(number));
  return require(name && size > 0 &&
                 std::snprintf(name, size, "0000:%02x:00.0", properties_of(number).pciBusID) < size);
}

HIP_FUNCTION(hipDeviceComputeCapability, int* major, int* minor, int number) {
  TRY(require_device(number));
  TRY(answer(major, properties_of(number).major));
  return answer(minor, properties_of(number).minor);
}

HIP_FUNCTION(hipDeviceGetAttribute, int* value, hipDeviceAttribute_t attribute, int number) {
  TRY(require_device(number));
  return answer(value, attribute_of(properties_of(number), attribute));
}

HIP_FUNCTION(hipDeviceGetLimit, size_t* value, unsigned limit) {
  TRY(require(limit < std::size(default_limits), hipErrorUnsupportedLimit));
  return answer(value, device().limits.emplace(limit, default_limits[limit]).first->second);
}

HIP_FUNCTION(hipDeviceSetLimit, unsigned limit, size_t value) {
  TRY(require(limit < std::size(default_limits), hipErrorUnsupportedLimit));
  return answer(&device().limits[limit], value);
}

HIP_FUNCTION(hipDeviceCanAccessPeer, int* can, int number, int peer) {
  TRY(require_device(number));
  TRY(require_device(peer));
  return answer(can, number != peer);
}

// The attributes are the rank of the link, and whether it has accesses, atomics and arrays.
HIP_FUNCTION(hipDeviceGetP2PAttribute, int* value, hipDeviceP2PAttr attribute, int number, int peer) {
  TRY(require_device(number));
  TRY(require_device(number == peer ? -1 : peer));
  return answer(value, attribute == hipDevP2PAttrAccessSupported || attribute == hipDevP2PAttrNativeAtomicSupported);
}

HIP_FUNCTION(hipDeviceEnablePeerAccess, int peer, unsigned flags) {
  TRY(require(flags == 0));
  TRY(require_device(peer == device_number ? -1 : peer));
  TRY(require(!(device().peers >> peer & 1), hipErrorPeerAccessAlreadyEnabled));
  device().peers |= 1ull << peer;
  return hipSuccess;
}

HIP_FUNCTION(hipDeviceDisablePeerAccess, int peer) {
  TRY(require_device(peer));
  TRY(require(device().peers >> peer & 1, hipErrorPeerAccessNotEnabled));
  machine().wait_for(device());
  machine().memory.close_windows();
  device().peers &= ~(1ull << peer);
  return hipSuccess;
}
