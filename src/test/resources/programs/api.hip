// Graphs, pools, malloc, occupancy and several devices.
#include <sys/resource.h>

#include "check.h"

__global__ void scale_and_add(int* values, int factor, int term) {
  values[threadIdx.x] = values[threadIdx.x] * factor + term;
}

__global__ __launch_bounds__(256) void tiled(int* out) {
  __shared__ int tile[4096];
  tile[threadIdx.x] = *out;
  __syncthreads();
  *out = tile[1];
}

__global__ void on_the_heap(int** blocks, int* sums, bool frees) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, count = i ? 1 + i : 5000;
  if (!frees) blocks[i] = static_cast<int*>(malloc(count * sizeof(int)));
  for (int k = 0; k < count; k++) frees ? sums[i] += blocks[i][k] : blocks[i][k] = i + 1;
  if (frees) free(blocks[i]);
}

__device__ int per_device = 1;
__global__ void read_variable(int* out) { *out = per_device; }

void graphs() {
  int *one = managed<int>(4), *other = managed<int>(4);
  hipStream_t stream, branch;
  hipEvent_t fork, join;
  hipGraph_t graph;
  hipGraphExec_t runnable;
  HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  HIP(hipStreamCreateWithFlags(&branch, hipStreamNonBlocking));
  HIP(hipEventCreate(&fork));
  HIP(hipEventCreate(&join));
  HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  scale_and_add<<<1, 4, 0, stream>>>(one, 1, 3);
  HIP(hipEventRecord(fork, stream));
  HIP(hipStreamWaitEvent(branch, fork, 0));
  HIP(hipMemcpyAsync(other, one, 16, hipMemcpyDefault, branch));
  HIP(hipEventRecord(join, branch));
  if (!mistake("join")) HIP(hipStreamWaitEvent(stream, join, 0));
  scale_and_add<<<1, 4, 0, stream>>>(other, 10, 0);
  HIP(hipStreamEndCapture(stream, &graph));
  EXPECT_EACH(one, 4, 0);
  size_t count;
  REQUIRE(hipGraphGetNodes(graph, nullptr, &count) == hipSuccess && count == 3);
  HIP(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
  HIP(hipGraphDestroy(graph));
  for (int i = 0; i < 2; i++) HIP(hipGraphLaunch(runnable, stream));
  EXPECT_EACH(other, 4, 60);

  // The node that is added first runs last.
  int factor = 2, term = 1;
  void* arguments[] = {&one, &factor, &term};
  hipKernelNodeParams kernel{};
  kernel.func = reinterpret_cast<void*>(scale_and_add);
  kernel.blockDim = 4, kernel.gridDim = 1, kernel.kernelParams = arguments;
  hipMemsetParams fill{};
  fill.dst = one, fill.value = 5, fill.elementSize = 4, fill.width = 4, fill.height = 1;
  hipGraphNode_t computes, fills;
  HIP(hipGraphCreate(&graph, 0));
  HIP(hipGraphAddKernelNode(&computes, graph, nullptr, 0, &kernel));
  HIP(hipGraphAddMemsetNode(&fills, graph, nullptr, 0, &fill));
  if (!mistake("edge")) HIP(hipGraphAddDependencies(graph, &fills, &computes, 1));
  factor = 100;
  HIP(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
  HIP(hipGraphLaunch(runnable, stream));
  EXPECT_EACH(one, 4, 11);
  HIP(hipGraphExecKernelNodeSetParams(runnable, computes, &kernel));
  HIP(hipGraphLaunch(runnable, stream));
  EXPECT_EACH(one, 4, 501);
#if HIP_VERSION_MAJOR >= 6
  HIP(hipGraphNodeSetEnabled(runnable, computes, 0));
  HIP(hipGraphLaunch(runnable, stream));
  EXPECT_EACH(one, 4, 5);
#endif

  HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  REQUIRE(hipStreamSynchronize(stream) == hipErrorStreamCaptureUnsupported);
  REQUIRE(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);
}

void memory() {
  hipMemPool_t pool;
  int *pooled, got;
  uint64_t used, most;
  HIP(hipDeviceGetDefaultMemPool(&pool, 0));
  HIP(hipMallocFromPoolAsync(reinterpret_cast<void**>(&pooled), 400, pool, nullptr));
  HIP(hipFreeAsync(pooled, nullptr));
  if (mistake("pool")) scale_and_add<<<1, 1>>>(pooled, 1, 1);
  HIP(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &used));
  HIP(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemHigh, &most));
  REQUIRE(used == 0 && most == 400);

  // Memory that is not touched takes no room, and is not zero either.
  int* large;
  rusage usage;
  HIP(hipMalloc(&large, 4ull << 30));
  scale_and_add<<<1, 1>>>(large + (3 << 28), 1, 1);
  HIP(hipMemcpy(&got, large + (3 << 28), sizeof got, hipMemcpyDeviceToHost));
  REQUIRE(got == 0x7a7a7a7b && getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < 1 << 20);
  HIP(hipFree(large));

  int **blocks = managed<int*>(80), *sums = managed<int>(80);
  for (bool frees : {false, true}) on_the_heap<<<2, 40>>>(blocks, sums, frees);
  EXPECT_EACH(sums, 80, i ? (i + 1) * (i + 1) : 5000);
  if (mistake("heap")) scale_and_add<<<1, 1>>>(blocks[0], 1, 1);
}

void errors() {
  int host[4] = {}, other[4];
  float time;
  hipEvent_t untimed;
  void* variable;
  HIP(hipGetSymbolAddress(&variable, HIP_SYMBOL(per_device)));
  HIP(hipEventCreateWithFlags(&untimed, hipEventDisableTiming));
  HIP(hipEventRecord(untimed, nullptr));
  REQUIRE(hipEventElapsedTime(&time, untimed, untimed) == hipErrorInvalidHandle);
  REQUIRE(hipMemset(host, 0, 4) == hipErrorInvalidValue && hipMemset(variable, 0, 8) == hipErrorInvalidValue);
  REQUIRE(hipMemcpy(other, host, 4, hipMemcpyDeviceToHost) == hipErrorInvalidValue);
  REQUIRE(hipMemcpyToSymbol(HIP_SYMBOL(per_device), host, 4, 0, hipMemcpyDeviceToHost) ==
          hipErrorInvalidMemcpyDirection);
  HIP(hipDeviceSynchronize());
  REQUIRE((hipGetLastError() == hipSuccess) == (HIP_VERSION_MAJOR < 7));
}

void description() {
  hipDeviceProp_t device;
  hipFuncAttributes kernel;
  int blocks, units;
  size_t heap;
  HIP(hipGetDeviceProperties(&device, 0));
  HIP(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0));
  HIP(hipFuncGetAttributes(&kernel, reinterpret_cast<void*>(tiled)));
  HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, tiled, 256, 4096));
  HIP(hipDeviceGetLimit(&heap, hipLimitMallocHeapSize));
  REQUIRE(kernel.sharedSizeBytes == 16384 && kernel.maxThreadsPerBlock == 256 && heap == 8 << 20);
  REQUIRE(device.arch.hasWarpShuffle && device.arch.hasDoubles && device.cooperativeLaunch);
  if (device.major >= 12) {
    scale_and_add<<<dim3(1, 65537), 1>>>(nullptr, 0, 0);
    REQUIRE(hipGetLastError() == hipErrorInvalidConfiguration);
  }
  std::printf("%s is %d.%d, with %d units that hold %d blocks\n", device.gcnArchName, device.major, device.minor, units,
              blocks);
}

void devices() {
  int count, can, *first, *second, values[2] = {0, 2};
  REQUIRE(hipGetDeviceCount(&count) == hipSuccess && count == 2);
  REQUIRE(hipDeviceCanAccessPeer(&can, 1, 0) == hipSuccess && can);
  HIP(hipMalloc(&first, 8));
  read_variable<<<1, 1>>>(first);
  HIP(hipSetDevice(1));
  HIP(hipMalloc(&second, 8));
  HIP(hipMemcpyToSymbol(HIP_SYMBOL(per_device), values + 1, 4));
  if (!mistake("peer")) HIP(hipDeviceEnablePeerAccess(0, 0));
  read_variable<<<1, 1>>>(first + 1);
  HIP(hipMemcpyPeer(second, 1, first, 0, 8));
  HIP(hipMemcpy(values, second, 8, hipMemcpyDeviceToHost));
  EXPECT_EACH(values, 2, i + 1);
  HIP(hipSetDevice(0));
  HIP(hipMemcpyFromSymbol(values, HIP_SYMBOL(per_device), 4));
  REQUIRE(values[0] == 1);
  void* variable;
  HIP(hipGetSymbolAddress(&variable, HIP_SYMBOL(per_device)));
  HIP(hipMemcpyPeer(variable, 0, variable, 1, 4));
  HIP(hipMemcpyFromSymbol(values, HIP_SYMBOL(per_device), 4));
  REQUIRE(values[0] == 2);
}

int main() {
  graphs();
  memory();
  errors();
  description();
  devices();
}
