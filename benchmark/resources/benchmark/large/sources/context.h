#ifndef SHMEM_CONTEXT_H
#define SHMEM_CONTEXT_H

#include "peers.h"
#include "runtime.h"
#include "team.h"

namespace shmem {

struct Counters {
#ifdef SHMEM_COUNT_CALLS
  unsigned long long calls;
  __device__ void add(int amount) { atomicAdd(&calls, amount); }
#else
  __device__ void add(int) {}
#endif
};

// Counts each operation and hands it to the transport.
struct Context {
  Peers peers;
  Counters counters;

  __device__ void fence();
  __device__ void quiet();
  __device__ void barrier(Team* team);
  __device__ std::uint64_t fetchSignal(const std::uint64_t* flag);

  template <Scope S, Direction D, Completion C, typename T>
  __device__ void transfer(T* to, const T* from, std::size_t count, int pe);
  template <Scope S, Completion C, typename T>
  __device__ void putSignal(T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value, int how,
                            int pe);
  template <typename T>
  __device__ void putOne(T* to, T value, int pe);
  template <typename T>
  __device__ T getOne(const T* from, int pe);
  template <Operator Op, typename T>
  __device__ T atomicFetch(T* target, T value, int pe);
  template <typename T>
  __device__ T atomicCompareSwap(T* target, T expected, T value, int pe);
  template <typename T>
  __device__ bool test(const T* flag, int comparison, T value);
  template <typename T>
  __device__ void wait(const T* flag, int comparison, T value);
  template <typename T>
  __device__ std::size_t waitForMany(const T* flags, std::size_t count, int* done, int comparison, T value,
                                     std::size_t wanted);
  template <typename T>
  __device__ void broadcast(Team* team, T* to, const T* from, int count, int root);
  template <typename T>
  __device__ void alltoall(Team* team, T* to, const T* from, int count, int stride);
  template <Operator Op, typename T>
  __device__ void reduce(Team* team, T* to, const T* from, int count);
};

}  // namespace shmem

#endif
