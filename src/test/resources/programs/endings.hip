// Goes wrong in the way that its argument names.
#include <cassert>
#include <string>

#include "check.h"

extern "C" __device__ void library_asserts(int);

__global__ void store(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

__global__ void beyond_shared(int* out) {
  extern __shared__ int sized[];
  *out = sized[threadIdx.x];
}

__global__ void beyond_fixed(int* out) {
  __shared__ int one[64], next[64];
  one[threadIdx.x] = next[threadIdx.x] = *out;
  __syncthreads();
  *out = one[threadIdx.x + 1] + next[threadIdx.x ^ 1];
}

__constant__ int table[4], next_table[4];
static __global__ void beyond_table(int* out) { *out = table[threadIdx.x] + next_table[threadIdx.x % 4]; }

__global__ void too_much(int* out) {
  __shared__ int large[10000];
  large[threadIdx.x] = *out;
  __syncthreads();
  *out = large[threadIdx.x ^ 1];
}

__global__ void lock(int* taken) {
  while (atomicCAS(taken, 0, 1)) continue;
  atomicExch(taken, 0);
}

__global__ void some_end() {
  if (threadIdx.x >= 64) return;
  __syncthreads();
}

__global__ void some_branch(int* out) {
  if (threadIdx.x != 5) __syncthreads();
  out[0] = 1;
}

__global__ void wait_for_all(int* arrived, int all) {
  if (threadIdx.x >= 64) return;
  if (threadIdx.x == 0) atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < all) continue;
}

__device__ __noinline__ int recurse(volatile int* depth) { return *depth ? recurse(depth) * *depth + 1 : 0; }
__global__ void overflow(int* out) {
  int depth = threadIdx.x == 2;
  *out = recurse(&depth);
}

__global__ void asserts() { library_asserts(threadIdx.x); }
__global__ void assembly(int* out) { asm volatile("s_nop 0\n v_ffbh_u32 %0, 1" : "=v"(*out)); }
__global__ void intrinsic(int* out) { *out = __builtin_amdgcn_s_getreg(1); }

// It begins as ockl's printf does with USE_NEW_HOSTCALL_IMPL, which no toolchain of the tests has.
__global__ void new_protocol(int* out) { *out = ((int* const*)__builtin_amdgcn_implicitarg_ptr())[10][12]; }
#if HIP_VERSION_MAJOR >= 6
__global__ void masked(int* out, unsigned long long mask) { *out = __shfl_sync(mask, *out, 0); }
#endif

int main(int count, char** words) {
  const std::string how = count > 1 ? words[1] : "assembly";
  int on_host[4], *out;
  HIP(hipMalloc(&out, 100 * sizeof(int)));
  HIP(hipMemset(out, 0, sizeof(int)));
  std::printf("Started\n");
  if (how == "beyond") store<<<2, 51>>>(out);
  if (how == "freed" && hipFree(out) == hipSuccess) store<<<1, 1>>>(out);
  if (how == "host") store<<<1, 1>>>(on_host);
  if (how == "null") store<<<1, 1>>>(nullptr);
  if (how == "shared") beyond_shared<<<1, 9, 8 * sizeof(int)>>>(out);
  if (how == "fixed") beyond_fixed<<<1, 64>>>(out);
  if (how == "table") beyond_table<<<1, 5>>>(out);
  if (how == "much") too_much<<<1, 2, 30000>>>(out);
  if (how == "lock") lock<<<50, 64>>>(out);
  if (how == "pinned" && hipHostMalloc(&out, 4) == hipSuccess) wait_for_all<<<1, 1>>>(out, INT32_MAX);
  if (how == "end") some_end<<<1, 128>>>();
  if (how == "branch") some_branch<<<1, 16>>>(out);
  if (how == "blocks") wait_for_all<<<300, 1024>>>(out, 300);
  if (how == "forever") wait_for_all<<<1, 1>>>(out, 2);
  if (how == "stack") overflow<<<1, 4>>>(out);
  if (how == "assert") asserts<<<1, 8>>>();
  if (how == "assembly") assembly<<<1, 1>>>(out);
  if (how == "intrinsic") intrinsic<<<1, 1>>>(out);
  if (how == "protocol") new_protocol<<<1, 1>>>(out);
  if (how == "unsynced") return wait_for_all<<<1, 1>>>(out, 2), 0;
#if HIP_VERSION_MAJOR >= 6
  if (how == "mask") masked<<<1, 8>>>(out, 15);
#endif
  if (how == "unknown") (void)hipLaunchKernel(on_host, 1, 1, nullptr, 0, nullptr);
  if (how == "call") HIP(hipModuleUnload(nullptr));
  HIP(hipDeviceSynchronize());
}
