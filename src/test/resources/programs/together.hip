// Blocks, streams and the host wait for each other.
#include <hip/hip_runtime.h>
// It needs the other first.
#include <hip/hip_cooperative_groups.h>

#include <atomic>
#include <thread>

#include "check.h"

// Each block keeps something in shared memory and on its stack while it waits for the next.
__global__ void chain(volatile int* sums, int last) {
  __shared__ int shared[64];
  volatile int own[4];
  shared[threadIdx.x] = own[threadIdx.x % 4] = blockIdx.x + 1;
  while (int(blockIdx.x) != last && !sums[blockIdx.x + 1]) continue;
  __syncthreads();
  if (threadIdx.x == 0) sums[blockIdx.x] = sums[blockIdx.x + 1] + shared[63] + own[0];
}

__global__ void rotate(int* values, int rounds, bool synchronizes) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const unsigned i = grid.thread_rank();
  while (rounds--) {
    const int next = values[(i + blockDim.x) % grid.size()];
    if (synchronizes) grid.sync();
    values[i] = next;
    grid.sync();
  }
}

// It answers each odd number with the next, and counts how often it has looked.
__global__ void answer(int* ball, int first, int end, int* looks) {
  for (int number = first; number < end; number += 2) {
    int count = 0;
    while (__atomic_load_n(ball, __ATOMIC_ACQUIRE) != number) count++;
    *looks += count;
    __atomic_store_n(ball, number + 1, __ATOMIC_RELEASE);
  }
}

__global__ void work_until(const int* stop, unsigned* rounds) {
  while (!*stop) __threadfence_system();
  while (*static_cast<const volatile int*>(stop) < 2) atomicAdd(rounds, 1);
}

// It reads the same flag two million times, and is no deadlock.
__global__ void long_work(const volatile int* cancelled, int* out) {
  for (int i = 0; i < 2000000 && !*cancelled; i++) out[i % 8] += i & 1;
}

// Nor are these, though they change no memory.
__global__ void long_sums(int* most, const volatile int* cancelled, unsigned* out) {
  unsigned x = 0;
  for (int i = 0; i < 2000000; i++) atomicMax(most, i % 8);
  for (int i = 0; i < 2000000 && !*cancelled; i++) x = x * 3 + 1;
  *out = x;
}

void play(int* ball, int first, int end) {
  for (int number = first; number < end; number += 2) {
    while (__atomic_load_n(ball, __ATOMIC_ACQUIRE) != number) std::this_thread::yield();
    __atomic_store_n(ball, number + 1, __ATOMIC_RELEASE);
  }
}

int main() {
  int* sums = managed<int>(101);
  chain<<<100, 64>>>(sums, mistake("chain") ? -1 : 99);
  EXPECT_EACH(sums, 100, 100 * 101 - i * (i + 1));

  int *values = managed<int>(12 * 128), rounds = 3;
  bool synchronizes = !mistake("grid");
  for (int i = 0; i < 12 * 128; i++) values[i] = i;
  void* arguments[] = {&values, &rounds, &synchronizes};
  const void* kernel = reinterpret_cast<void*>(rotate);
  REQUIRE(hipLaunchCooperativeKernel(kernel, 100000, 128, arguments, 0, nullptr) == hipErrorCooperativeLaunchTooLarge);
  HIP(hipLaunchCooperativeKernel(kernel, 12, 128, arguments, 0, nullptr));
  EXPECT_EACH(values, 12 * 128, (i + 3 * 128) % (12 * 128));

  hipStream_t one, other;
  HIP(hipStreamCreate(&one));
  HIP(hipStreamCreate(&other));
  int *ball = managed<int>(1), *looks = managed<int>(2);
  answer<<<1, 1, 0, one>>>(ball, 1, 20, looks);
  REQUIRE(hipStreamQuery(one) == hipErrorNotReady);
  answer<<<1, 1, 0, mistake("stream") ? nullptr : other>>>(ball, 0, 20, looks + 1);
  EXPECT_EACH(ball, 1, 20);
  std::printf("The kernels looked %d and %d times\n", looks[0], looks[1]);

  int* pinned;
  HIP(hipHostMalloc(&pinned, 2 * sizeof(int)));
  pinned[0] = pinned[1] = 0;
  std::thread partner(play, pinned, 0, mistake("thread") ? 10 : 20);
  answer<<<1, 1>>>(pinned, 1, 20, looks);
  EXPECT_EACH(pinned, 1, 20);
  partner.join();
  answer<<<1, 1>>>(pinned, 21, 40, looks);
  play(pinned, 20, 40);
  EXPECT_EACH(pinned, 1, 40);

  // Both threads wait for the device, and the second has more to do when its wait is over.
  std::thread second([&] {
    answer<<<1, 1, 0, other>>>(pinned, 40, 41, looks + 1);
    answer<<<1, 1, 0, other>>>(pinned, 42, 43, looks + 1);
    HIP(hipStreamSynchronize(other));
    play(pinned, 43, 44);
  });
  while (__atomic_load_n(pinned, __ATOMIC_ACQUIRE) != 41) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  answer<<<1, 1, 0, one>>>(pinned, 41, 42, looks);
  answer<<<1, 1, 0, one>>>(pinned, 44, 45, looks);
  HIP(hipStreamSynchronize(one));
  second.join();
  EXPECT_EACH(pinned, 1, 45);

  pinned[0] = 0;
  work_until<<<1, 1>>>(pinned, reinterpret_cast<unsigned*>(pinned + 1));
  __atomic_store_n(pinned, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(pinned + 1, __ATOMIC_ACQUIRE) < 1000) std::this_thread::yield();
  __atomic_store_n(pinned, 2, __ATOMIC_RELEASE);
  HIP(hipDeviceSynchronize());

  // The event keeps the second stream behind the callback, which the main thread holds up.
  static std::atomic<bool> open;
  hipEvent_t event;
  HIP(hipEventCreate(&event));
  HIP(hipStreamAddCallback(
      one,
      [](hipStream_t, hipError_t, void*) {
        while (!open) std::this_thread::yield();
      },
      nullptr, 0));
  HIP(hipEventRecord(event, one));
  HIP(hipStreamWaitEvent(other, event, 0));
  int source = 7;
  HIP(hipMemcpyAsync(ball, &source, sizeof source, hipMemcpyHostToDevice, other));
  source = 8;
  REQUIRE(*ball == 20 && hipEventQuery(event) == hipErrorNotReady);
  open = true;
  EXPECT_EACH(ball, 1, 7);

  int* counts = managed<int>(9);
  long_work<<<1, 1>>>(counts + 8, counts);
  EXPECT_EACH(counts, 8, i % 2 * 250000);
  unsigned *sum = managed<unsigned>(1), expected = 0;
  for (int i = 0; i < 2000000; i++) expected = expected * 3 + 1;
  long_sums<<<1, 1>>>(counts, counts + 8, sum);
  EXPECT_EACH(sum, 1, expected);
}
