// What threads and lanes see of each other.
#include <algorithm>

#include "check.h"

extern "C" __device__ int library_wave_size();
extern "C" __device__ int __ockl_wfred_add_i32(int), __ockl_wfscan_add_i32(int, bool);

template <typename Body>
__global__ void each(long* out, Body body) {
  out[threadIdx.x] = body(int(threadIdx.x));
}

// Runs a block whose last wave is partly filled. The body and the expectation both have the thread's number as i.
constexpr int threads = 150;
#define LANES(body, ...)                                       \
  each<<<1, threads>>>(out, [] __device__(int i) -> long body); \
  EXPECT_EACH(out, threads, __VA_ARGS__)

__device__ int active() { return __popcll(__ballot(1)); }
__device__ __noinline__ int active_in_call(int depth) { return depth ? active_in_call(depth - 1) + active() : 0; }

__global__ void places(long* out) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] = 1000 * (block + gridDim.z) + __lane_id();
}

__global__ void reverse(long* out) {
  __shared__ int fixed[threads];
  extern __shared__ short sized[];
  const int i = threadIdx.x;
  fixed[i] = i;
  sized[i] = 2 * i;
  const int even = __syncthreads_count(i % 2 == 0);
  out[i] = fixed[threads - 1 - i] + sized[(i + 70) % threads] + 1000 * even;
}

struct Totals {
  int sum;
  unsigned wrapped, most;
  float real;
  double precise;
  unsigned long long swapped;
};

__global__ void atomics(Totals* totals) {
  __shared__ int own;
  if (threadIdx.x == 0) own = 0;
  __syncthreads();
  atomicAdd(&own, 1);
  atomicInc(&totals->wrapped, 6);
  atomicMax(&totals->most, threadIdx.x + blockIdx.x);
  atomicAdd(&totals->real, 0.5f);
  unsafeAtomicAdd(&totals->precise, 0.25);
  for (unsigned long long old = 0, seen; (seen = atomicCAS(&totals->swapped, old, old + 3)) != old;) old = seen;
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&totals->sum, own);
}

// The first wave waits for the last, and each block for the one before.
__global__ void relay(long* out, int* turn) {
  __shared__ volatile int go;
  if (threadIdx.x == 0) go = 0;
  __syncthreads();
  if (threadIdx.x == threads - 1) go = 1;
  if (threadIdx.x == 0) {
    while (!go || atomicAdd(turn, 0) != int(blockIdx.x)) continue;
    out[blockIdx.x] = atomicAdd(turn, 1);
  }
}

int main() {
  const int w = wave_size();
  long* out = managed<long>(4096);
  const auto first = [&](int i) { return i / w * w; };
  const auto count = [&](int i, auto holds) {
    int result = 0;
    for (int j = first(i); j < std::min(threads, first(i) + w); j++) result += holds(j);
    return result;
  };
  const auto all = [&](int i) { return count(i, [](int) { return 1; }); };

  places<<<dim3(2, 3, 4), dim3(5, 7, 3)>>>(out);
  EXPECT_EACH(out, 24 * 105, 1000 * (i / 105 + 4) + i % 105 % w);
  reverse<<<1, threads, threads * sizeof(short)>>>(out);
  EXPECT_EACH(out, threads, threads - 1 - i + 2 * ((i + 70) % threads) + 75000);
  relay<<<3, threads>>>(out, managed<int>(1));
  EXPECT_EACH(out, 3, i);
  Totals* totals = managed<Totals>(1);
  atomics<<<4, threads>>>(totals);
  HIP(hipDeviceSynchronize());
  REQUIRE(totals->sum == 600 && totals->wrapped == 600 % 7 && totals->most == 152 && totals->swapped == 1800);
  REQUIRE(totals->real == 300 && totals->precise == 150);

  LANES({ return library_wave_size() + 0 * i; }, w);
  LANES({ return __shfl(i, 3); }, first(i) + 3);
  LANES({ return __shfl_xor(i, 1); }, i ^ 1);
  LANES({ return __shfl_up(i, 2, 16); }, i % 16 < 2 ? i : i - 2);
  LANES({ return __shfl_down(double(i), 8); }, i % w + 8 >= w ? i : i + 8 < threads ? i + 8 : 0);
  LANES({ return __popcll(__ballot(i % 3 == 0)); }, count(i, [](int j) { return j % 3 == 0; }));
  LANES({ return 2 * __any(i == 149) + __all(i < 149); }, i >= 128 ? 2 : 1);
  LANES({ return __ockl_wfred_add_i32(i); }, count(i, [](int j) { return j; }));
  LANES({ return __ockl_wfscan_add_i32(i, true); }, count(i, [&](int j) { return j <= i ? j : 0; }));

  // Lanes that part meet again: after a branch, in each round of a loop, after it, and after a call.
  LANES({ return (i % 4 ? 1000 * active() : 0) + active(); },
        (i % 4 ? 1000 * count(i, [](int j) { return j % 4 != 0; }) : 0) + all(i));
  LANES(
      {
        long sum = 0;
        _Pragma("nounroll") for (int round = 0; round < i % 5; round++) sum = 100 * sum + active();
        return 100 * sum + active();
      },
      [&] {
        long sum = 0;
        for (int round = 0; round < i % 5; round++) sum = 100 * sum + count(i, [&](int j) { return j % 5 > round; });
        return 100 * sum + all(i);
      }());
  LANES(
      {
        long sum = 0;
        _Pragma("nounroll") for (int round = 0; round < 3; round++) {
          sum += active();
          if ((i + round) % 2) continue;
          sum += 1000 * __shfl_xor(round, 2);
        }
        return sum;
      },
      3 * all(i) + ((i ^ 2) >= threads ? 0 : i % 2 ? 1000 : 2000));
  LANES({ return active_in_call(i % 2 * 2) + 1000 * active(); },
        i % 2 * 2 * count(i, [](int j) { return j % 2; }) + 1000 * all(i));

  // A wave's lanes are in step, so they need no barrier among themselves.
  LANES(
      {
        __shared__ volatile int slots[threads];
        slots[i] = i;
        slots[i] = slots[i ^ 1] + 1;
        return slots[i ^ 1];
      },
      i + 1);

  LANES({ return __builtin_amdgcn_update_dpp(-1, i, 0x1b, 15, 15, false); }, (i ^ 3) < threads ? i ^ 3 : -1);
  LANES({ return __builtin_amdgcn_update_dpp(-1, i, 0x113, 15, 15, true); }, i % 16 < 3 ? 0 : i - 3);
  LANES({ return __builtin_amdgcn_update_dpp(-1, i, 0x101, 15, 15, false); }, i % 16 == 15 || i == 149 ? -1 : i + 1);
  LANES({ return __builtin_amdgcn_update_dpp(-1, i, 0x121, 1, 2, true); }, i % w / 4 == 1 ? i - 1 : -1);
  LANES({ return __builtin_amdgcn_ds_swizzle(i, 0x101f); }, (i ^ 4) < threads ? i ^ 4 : 0);
  LANES({ return __builtin_amdgcn_ds_permute(4 * (i ^ 1), i); }, i ^ 1);
  LANES({ return __builtin_amdgcn_readlane(i, 5) + __builtin_amdgcn_readfirstlane(i); }, 2 * first(i) + 5);
  LANES({ return __byte_perm(0x03020100, 0x07060504, 0x5140 + 0 * i); }, 0x05010400);
  LANES({ return __builtin_amdgcn_perm(0x87060504, 0x03020100 + i, 0x0c0b0500); }, 0x00ff0500 + i);
  LANES({ return int(__builtin_amdgcn_sbfe(i, 1, 3)); }, (i >> 1 & 7) - (i & 8));
}
