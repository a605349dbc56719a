#pragma once

#include <type_traits>

#include "shmem/shmem.h"

namespace shmem {

enum class Scope { kThread, kWave, kGroup };
enum class Opcode : std::uint32_t { kPut, kGet, kAdd, kAnd, kOr, kXor, kSwap, kCompareSwap };

struct Request {
  Opcode opcode;
  int pe;
  const void* source;
  void* destination;
  std::uint64_t size, operand, expected, result;
  std::uint32_t ready;
};

struct Queue {
  Request* slots;
  std::uint64_t capacity, head, tail;
  std::uint32_t* doorbell;
};

struct Team {
  int start, stride, size, rank;
  std::int64_t* flags;
  char* scratch;
};

struct Context {
  char** heaps;  // Null for a PE that only the network reaches.
  char* heap;
  std::uint64_t heapSize, heapUsed;
  Queue* queues;
  Team* world;
  std::uint64_t* counters;
  int pe, pes;
};

extern __device__ Context* defaultContext;

__device__ std::uint64_t post(Queue& queue, const Request& request);
__device__ std::uint64_t await(Queue& queue, std::uint64_t ticket);
__device__ void quiet(Context& context);
__device__ void synchronize(Context& context, Team& team);
__device__ void notify(Context& context, std::uint64_t* flag, std::uint64_t value, int operation, int pe);
__device__ int worldPe(const Team& team, int rank);
__device__ void record(Context& context, Opcode opcode, std::size_t bytes);

template <typename T>
__device__ inline T acquire(const T* address) {
  return __hip_atomic_load(address, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
}

template <typename T>
__device__ inline void release(T* address, T value) {
  __hip_atomic_store(address, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
}

template <typename T>
__device__ inline T* remote(const Context& context, T* local, int pe) {
  char* base = context.heaps[pe];
  return base ? reinterpret_cast<T*>(base + (reinterpret_cast<const char*>(local) - context.heap)) : nullptr;
}

template <Scope S>
__device__ inline unsigned member() {
  if constexpr (S == Scope::kThread) return 0;
  const unsigned flat = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  return S == Scope::kWave ? flat % warpSize : flat;
}

template <Scope S>
__device__ inline unsigned members() {
  if constexpr (S == Scope::kThread) return 1;
  return S == Scope::kWave ? warpSize : blockDim.x * blockDim.y * blockDim.z;
}

template <Scope S>
__device__ inline void converge() {
  if constexpr (S == Scope::kWave) __builtin_amdgcn_wave_barrier();
  if constexpr (S == Scope::kGroup) __syncthreads();
}

}  // namespace shmem
