#include <hip/hip_runtime.h>

#include <cstdlib>

#include "config.h"
#include "shmem/shmem.h"
#include "runtime.h"
#include "dispatch.h"
#include "team.h"

#ifdef SHMEM_TRACE
#include "trace.h"
#endif

#include "waits.h"

namespace shmem {

__constant__ Handle defaultHandle;

__device__ Context* contextOf(Handle handle) { return static_cast<Context*>(handle.context); }

__device__ int worldPe(Handle handle, int pe) { return handle.team ? handle.team->worldPe(pe) : pe; }

__device__ int shmem_my_pe() { return contextOf(defaultHandle)->peers.pe; }

__device__ int shmem_n_pes() { return contextOf(defaultHandle)->peers.pes; }

__device__ void* shmem_ptr(const void* local, int pe) { return contextOf(defaultHandle)->peers.translate(local, pe); }

__device__ void shmem_fence() { contextOf(defaultHandle)->fence(); }

__device__ void shmem_quiet() { contextOf(defaultHandle)->quiet(); }

__device__ void shmem_barrier_all() { contextOf(defaultHandle)->barrier(runtime->world); }

__device__ std::uint64_t shmem_signal_fetch(const std::uint64_t* flag) {
  return contextOf(defaultHandle)->fetchSignal(flag);
}

template <Scope S, Direction D, Completion C, typename T>
__device__ void transfer(Handle handle, T* to, const T* from, std::size_t count, int pe) {
  contextOf(handle)->transfer<S, D, C>(to, from, count, worldPe(handle, pe));
}

template <Scope S, Direction D, Completion C, typename T>
__device__ void transfer(T* to, const T* from, std::size_t count, int pe) {
  transfer<S, D, C>(defaultHandle, to, from, count, pe);
}

template <Scope S, Completion C, typename T>
__device__ void putSignal(Handle handle, T* to, const T* from, std::size_t count, std::uint64_t* flag,
                          std::uint64_t value, int how, int pe) {
  contextOf(handle)->putSignal<S, C>(to, from, count, flag, value, how, worldPe(handle, pe));
}

template <Scope S, Completion C, typename T>
__device__ void putSignal(T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value, int how,
                          int pe) {
  putSignal<S, C>(defaultHandle, to, from, count, flag, value, how, pe);
}

template <typename T>
__device__ void putOne(Handle handle, T* to, T value, int pe) {
  contextOf(handle)->putOne(to, value, worldPe(handle, pe));
}

template <typename T>
__device__ void putOne(T* to, T value, int pe) {
  putOne(defaultHandle, to, value, pe);
}

template <typename T>
__device__ T getOne(Handle handle, const T* from, int pe) {
  return contextOf(handle)->getOne(from, worldPe(handle, pe));
}

template <typename T>
__device__ T getOne(const T* from, int pe) {
  return getOne(defaultHandle, from, pe);
}

template <Operator Op, typename T>
__device__ T atomicFetch(Handle handle, T* target, T value, int pe) {
  return contextOf(handle)->atomicFetch<Op>(target, value, worldPe(handle, pe));
}

template <Operator Op, typename T>
__device__ T atomicFetch(T* target, T value, int pe) {
  return atomicFetch<Op>(defaultHandle, target, value, pe);
}

template <Operator Op, typename T>
__device__ void atomicApply(Handle handle, T* target, T value, int pe) {
  contextOf(handle)->atomicFetch<Op>(target, value, worldPe(handle, pe));
}

template <Operator Op, typename T>
__device__ void atomicApply(T* target, T value, int pe) {
  atomicApply<Op>(defaultHandle, target, value, pe);
}

template <typename T>
__device__ T atomicRead(Handle handle, T* target, int pe) {
  return contextOf(handle)->atomicFetch<kSum>(target, T{0}, worldPe(handle, pe));
}

template <typename T>
__device__ T atomicRead(T* target, int pe) {
  return atomicRead(defaultHandle, target, pe);
}

template <typename T>
__device__ T atomicCompareSwap(Handle handle, T* target, T expected, T value, int pe) {
  return contextOf(handle)->atomicCompareSwap(target, expected, value, worldPe(handle, pe));
}

template <typename T>
__device__ T atomicCompareSwap(T* target, T expected, T value, int pe) {
  return atomicCompareSwap(defaultHandle, target, expected, value, pe);
}

template <typename T>
__device__ bool test(T* flag, int comparison, T value) {
  return contextOf(defaultHandle)->test(flag, comparison, value);
}

template <typename T>
__device__ void waitOne(T* flag, int comparison, T value) {
  contextOf(defaultHandle)->wait(flag, comparison, value);
}

template <typename T>
__device__ std::size_t waitAll(T* flags, std::size_t count, int* done, int comparison, T value) {
  return contextOf(defaultHandle)->waitForMany(flags, count, done, comparison, value, count);
}

template <typename T>
__device__ std::size_t waitAny(T* flags, std::size_t count, int* done, int comparison, T value) {
  for (std::size_t i = 0;; i = (i + 1) % count) {
    if (!done[i] && holds(flags + i, comparison, value)) return i;
  }
}

template <typename T>
__device__ std::size_t waitSome(T* flags, std::size_t count, int* done, int comparison, T value) {
  return contextOf(defaultHandle)->waitForMany(flags, count, done, comparison, value, 1);
}

template <typename T>
__device__ void broadcast(Handle handle, Team* team, T* to, const T* from, int count, int root) {
  contextOf(handle)->broadcast(team, to, from, count, root);
}

template <typename T>
__device__ void alltoall(Handle handle, Team* team, T* to, const T* from, int count) {
  contextOf(handle)->alltoall(team, to, from, count, count);
}

template <typename T>
__device__ void collect(Handle handle, Team* team, T* to, const T* from, int count) {
  contextOf(handle)->alltoall(team, to, from, count, 0);
}

template <Operator Op, typename T>
__device__ void reduce(Handle handle, Team* team, T* to, const T* from, int count) {
  contextOf(handle)->reduce<Op>(team, to, from, count);
}

// Explicit instantiations have weak_odr linkage, so they are exported beside the named functions that call them.
#define INSTANTIATE_ONE(Result, name, parameters, arguments, ...) \
  template __device__ Result __VA_ARGS__(LIST parameters);
#define INSTANTIATE(Result, name, parameters, arguments, ...) \
  template __device__ Result __VA_ARGS__(Handle handle, LIST parameters); \
  INSTANTIATE_ONE(Result, name, parameters, arguments, __VA_ARGS__)

DISTINCT_TYPES(TRANSFERS, INSTANTIATE)
DISTINCT_TYPES(COLLECTIVES, INSTANTIATE_ONE)
DISTINCT_INTEGERS(ATOMICS, INSTANTIATE)
DISTINCT_TYPES(WAITS, INSTANTIATE_ONE)
ALL_REDUCTIONS(INSTANTIATE_ONE)

#define DEFINE_ONE(Result, name, parameters, arguments, ...) \
  __device__ Result shmem_##name(LIST parameters) { return __VA_ARGS__(LIST arguments); }
#define DEFINE(Result, name, parameters, arguments, ...) \
  __device__ Result shmem_ctx_##name(Handle handle, LIST parameters) { return __VA_ARGS__(handle, LIST arguments); } \
  DEFINE_ONE(Result, name, parameters, arguments, __VA_ARGS__)

DATA_TYPES(TRANSFERS, DEFINE)
DATA_TYPES(COLLECTIVES, DEFINE_ONE)
ATOMIC_TYPES(ATOMICS, DEFINE)
DATA_TYPES(WAITS, DEFINE_ONE)
ALL_REDUCTIONS(DEFINE_ONE)

}  // namespace shmem
