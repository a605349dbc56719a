// Planted bugs, each beside its correction. The first argument names one, and a second asks for the correction.
// The program checks no value, so it ends with 0 either way. A comment marks each line that a finding must name.
#include <string>
#include "check.h"

#define KERNEL(name) template <bool ok> __global__ void name(int* a, int* b)
constexpr int count = 1024;

KERNEL(missing_barrier) {
  __shared__ int s[128];
  s[threadIdx.x] = a[threadIdx.x];  // missing_barrier
  if (ok) __syncthreads();
  b[threadIdx.x] = s[127 - threadIdx.x];  // missing_barrier
}

KERNEL(reused_tile) {
  __shared__ int s[128];
  int sum = 0;
  for (int round = 0; round < a[3]; round++) {
    s[threadIdx.x] = a[round];  // reused_tile
    __syncthreads();
    sum += s[127 - threadIdx.x];  // reused_tile
    if (ok) __syncthreads();
  }
  b[threadIdx.x] = sum;
}

// It takes a wave to have 128 lanes, as code for 64 does on a GPU with 32.
KERNEL(wide_wave) {
  __shared__ volatile int s[128];
  s[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 128 && threadIdx.x >= 64) s[threadIdx.x] = 2;  // wide_wave
  if (ok) __syncthreads();
  if (threadIdx.x < 16) s[threadIdx.x] = s[threadIdx.x] + s[threadIdx.x + 64];  // wide_wave
  if (threadIdx.x < 8) s[threadIdx.x] = s[threadIdx.x] + s[threadIdx.x + 8];
  if (threadIdx.x == 0) b[0] = s[0] + s[1];
}

KERNEL(shared_histogram) {
  __shared__ int bins[8];
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  ok ? atomicAdd(&bins[a[threadIdx.x] % 8], 1) : bins[a[threadIdx.x] % 8]++;  // shared_histogram
  __syncthreads();
  if (threadIdx.x < 8) b[threadIdx.x] = bins[threadIdx.x];
}

// The barrier's fence comes after each lane's atomic operation, and so cannot order the write before it.
KERNEL(queue_start) {
  __shared__ int length;
  if (threadIdx.x == 0) length = 0;  // queue_start
  if (ok) __syncthreads();
  const int place = atomicAdd(&length, 1);  // queue_start
  __syncthreads();
  b[threadIdx.x] = place;
}

KERNEL(global_sum) {
  if (threadIdx.x == 0) ok ? atomicAdd(b, a[1]) : *b += a[1];  // global_sum
}

KERNEL(first_block_clears) {
  if (!ok && blockIdx.x + threadIdx.x == 0) *b = 0;  // first_block_clears
  __syncthreads();
  atomicAdd(b, a[1]);  // first_block_clears
}

KERNEL(stencil_in_place) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int next = a[i + 1];  // stencil_in_place
  __syncthreads();
  (ok ? b : a)[i] = next;  // stencil_in_place
}

// The last block to finish adds up what all have found. This is how HIP's and CUDA's guides write it.
template <int scope>
__device__ void sum_in_last_block(int* a, int* b) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    b[2 + blockIdx.x] = a[blockIdx.x];  // missing_fence block_fence
    if (scope == 1) __threadfence_block();
    if (scope == 2) __threadfence();
    is_last = atomicAdd(b, 1) == int(gridDim.x) - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x >= 64 && threadIdx.x < 64 + gridDim.x) {
    const int found = b[2 + threadIdx.x - 64];  // missing_fence block_fence
    atomicAdd(b + 1, found);
    if (threadIdx.x == 64 && scope == 2) *b = 0;
  }
}
KERNEL(missing_fence) { sum_in_last_block<ok ? 2 : 0>(a, b); }
KERNEL(block_fence) { sum_in_last_block<ok ? 2 : 1>(a, b); }

// Each block waits for the next, and all of its lanes read what that has written.
KERNEL(missing_acquire) {
  if (blockIdx.x + 1 < gridDim.x) {
    while (threadIdx.x == 5 && !__hip_atomic_load(b + blockIdx.x + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) continue;
    if (ok) __threadfence();
  }
  const int next = b[32 * (blockIdx.x + 2) + threadIdx.x];  // missing_acquire
  b[32 * (blockIdx.x + 1) + threadIdx.x] = next + a[1];     // missing_acquire
  if (threadIdx.x == 0) __hip_atomic_store(b + blockIdx.x, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

KERNEL(block_atomic) {
  __hip_atomic_fetch_add(b, a[1], __ATOMIC_RELAXED, ok ? __HIP_MEMORY_SCOPE_AGENT : __HIP_MEMORY_SCOPE_WORKGROUP);  // block_atomic
}

KERNEL(lock_without_fence) {
  if (threadIdx.x % 64) return;
  while (atomicCAS(b, 0, 1)) continue;
  __threadfence();
  b[1] += a[1];  // lock_without_fence
  if (ok) __threadfence();
  atomicExch(b, 0);
}

// The correction writes the same value from each thread, and guesses before it compares and swaps.
KERNEL(different_values) {
  b[0] = ok ? a[1] : a[blockIdx.x];  // different_values
  for (int guess = b[1], seen; (seen = atomicCAS(b + 1, guess, guess + 1)) != guess;) guess = seen;
}

KERNEL(unset_shared) {
  __shared__ float s[64];
  if (threadIdx.x < (ok ? 64 : 60)) s[threadIdx.x] = 1;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < a[64]; i++) sum += s[i] * (i < 60);
  reinterpret_cast<float*>(b)[threadIdx.x] = sum;  // unset_shared
}

KERNEL(unset_branch) {
  if (a[threadIdx.x] > 5) b[threadIdx.x] = 1;  // unset_branch
}

KERNEL(unset_address) {
  b[a[threadIdx.x] & 63] = 1;  // unset_address
}

KERNEL(unset_counter) {
  atomicAdd(b, a[1]);  // unset_counter
}

// The correction gives each bit a value.
KERNEL(unset_bits) {
  if (ok || threadIdx.x > 0) threadIdx.x % 2 ? atomicOr(b, 1 << threadIdx.x) : atomicAnd(b, ~(1 << threadIdx.x));  // unset_bits
}

KERNEL(unset_shuffled) {
  __shared__ int s[32];
  if (threadIdx.x < a[ok ? 32 : 31]) s[threadIdx.x] = 1;
  int sum = s[threadIdx.x];  // unset_shuffled
  for (int step = 16; step; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x == 0) *b = sum;  // unset_shuffled
}

__device__ __noinline__ int twice(int x) { return 2 * x; }
KERNEL(unset_array) {
  int own[8];
  for (int i = 0; i < a[ok ? 8 : 7]; i++) own[i] = a[i];
  b[threadIdx.x] = 1 + twice(own[threadIdx.x % 8]);  // unset_array
}

KERNEL(unset_variable) {
  int sum;
  if (ok) sum = 0;
#pragma clang loop unroll(disable)
  for (int i = 0; i < a[9]; i++) sum += a[i];
  *b = sum;  // unset_variable
}

KERNEL(inactive_lane) {
  if (threadIdx.x >= 20) return;
  const int other = __shfl_down(a[threadIdx.x], 16);
  b[threadIdx.x] = a[threadIdx.x] + (ok && threadIdx.x >= 4 ? 0 : other);  // inactive_lane
}

// The correction copies a structure's padding through each kind of memory, and through a shuffle.
struct Padded {
  char tag;
  double value;
  int last;
};
KERNEL(unset_field) {
  __shared__ Padded s[32];
  s[threadIdx.x].tag = 1, s[threadIdx.x].value = 2;
  if (ok) s[threadIdx.x].last = 3;
  __syncthreads();
  Padded own = s[31 - threadIdx.x];
  int words[6];
  __builtin_memcpy(words, &own, sizeof own);
  for (int& word : words) word = __shfl_xor(word, 1);
  __builtin_memcpy(&own, words, sizeof own);
  if (own.tag == a[1]) reinterpret_cast<Padded*>(b + 64)[threadIdx.x] = own;
  b[threadIdx.x] = own.last + own.tag;  // unset_field
}

KERNEL(own_overrun) {
  int own[70];
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < a[ok ? 70 : 71]; i++) own[i] = i;  // own_overrun
  *b = own[a[3]];
}

__device__ __noinline__ int before(const int* values, int i) { return values[i - 1]; }  // own_underrun
KERNEL(own_underrun) {
  const int own[4] = {a[0], a[1], a[2], a[3]};
  *b = before(own, a[ok]);
}

KERNEL(early_return) {
  if (!ok && threadIdx.x >= 100) return;
  __syncthreads();  // early_return
  b[threadIdx.x] = a[0];
}

__global__ void copy(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x] + 1; }  // missing_event early_copy early_read reused_input

template <bool ok>
__global__ void answer(int* data, volatile int* flag) {
  *data = 42;  // device_fence
  ok ? __threadfence_system() : __threadfence();
  *flag = 1;
}

// Runs one of them. Of its arrays, a counts up from 0, and b is 0, unless the bug is that they are not set.
template <bool ok>
void run(const std::string& bug) {
  int *a, *b, *pinned, host[count];
  HIP(hipMalloc(&a, sizeof host));  // unset_branch
  HIP(hipMalloc(&b, sizeof host));  // leak host_reads_device
  HIP(hipHostMalloc(&pinned, sizeof host));
  for (int i = 0; i < count; i++) host[i] = i, pinned[i] = 0;
  if (ok || (bug != "unset_branch" && bug != "unset_address")) HIP(hipMemcpy(a, host, sizeof host, hipMemcpyHostToDevice));
  if ((ok || bug != "unset_counter") && bug != "unset_bits") HIP(hipMemset(b, 0, sizeof host));
  HIP(hipDeviceSynchronize());
  hipStream_t one, other;
  hipEvent_t event;
  HIP(hipStreamCreateWithFlags(&one, hipStreamNonBlocking));
  HIP(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  HIP(hipEventCreate(&event));
#define ROW(name, blocks, threads) \
  if (bug == #name) name<ok><<<blocks, threads>>>(a, b)
  ROW(missing_barrier, 1, 128);
  ROW(reused_tile, 1, 128);
  ROW(wide_wave, 1, 128);
  ROW(shared_histogram, 1, 128);
  ROW(queue_start, 1, 128);
  ROW(global_sum, 4, 64);
  ROW(first_block_clears, 4, 64);
  ROW(stencil_in_place, 4, 64);
  ROW(missing_fence, 8, 128);
  ROW(block_fence, 8, 128);
  ROW(missing_acquire, 8, 32);
  ROW(block_atomic, 4, 64);
  ROW(lock_without_fence, 4, 128);
  ROW(different_values, 4, 64);
  ROW(unset_shared, 1, 64);
  ROW(unset_branch, 1, 64);
  ROW(unset_address, 1, 32);
  ROW(unset_counter, 2, 64);
  ROW(unset_bits, 1, 32);
  ROW(unset_shuffled, 1, 32);
  ROW(unset_array, 1, 8);
  ROW(unset_variable, 1, 1);
  ROW(inactive_lane, 1, 32);
  ROW(unset_field, 1, 32);
  ROW(own_overrun, 1, 1);
  ROW(own_underrun, 1, 1);
  ROW(early_return, 1, 128);
  if (bug == "missing_event") {
    copy<<<1, 64, 0, one>>>(b, a);
    HIP(hipEventRecord(event, one));
    if (ok) HIP(hipStreamWaitEvent(other, event, 0));
    copy<<<1, 64, 0, other>>>(b + 64, b);
  } else if (bug == "early_copy") {
    copy<<<1, 64, 0, one>>>(b, a);
    HIP(hipMemcpyAsync(pinned, b, 256, hipMemcpyDeviceToHost, ok ? one : other));  // early_copy
  } else if (bug == "early_read") {
    copy<<<1, 64, 0, one>>>(pinned, a);
    if (ok) HIP(hipStreamSynchronize(one));
    std::printf("%d\n", pinned[3]);  // early_read
  } else if (bug == "reused_input") {
    copy<<<1, 64, 0, one>>>(b, a);
    HIP(hipEventRecord(event, one));
    if (ok) HIP(hipEventSynchronize(event));
    HIP(hipMemsetAsync(a, 1, 256, other));  // reused_input
  } else if (bug == "device_fence") {
    answer<ok><<<1, 1, 0, one>>>(pinned, pinned + 1);
    while (!static_cast<volatile int*>(pinned)[1]) continue;
    std::printf("%d\n", pinned[0]);  // device_fence
  } else if (bug == "host_reads_device") {
    std::printf("%d\n", (ok ? pinned : b)[1]);  // host_reads_device
  } else if (bug == "host_overrun") {
    pinned[ok ? count - 1 : count] = 1;  // host_overrun
  }
  HIP(hipDeviceSynchronize());
  HIP(hipMemcpy(host, b, sizeof host, hipMemcpyDeviceToHost));
  if (ok && bug == "missing_acquire") REQUIRE(host[32] == 8 && host[63] == 8);
  HIP(hipFree(a));
  if (ok || bug != "leak") HIP(hipFree(b));
  HIP(hipHostFree(pinned));
}

int main(int words, char** word) { words == 2 ? run<false>(word[1]) : run<true>(words > 1 ? word[1] : ""); }
