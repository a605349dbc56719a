#ifndef SHMEM_DIRECT_H
#define SHMEM_DIRECT_H

#include "context.h"
#include "team.h"

namespace shmem {

// The transport for PEs that can address each other's memory.
struct Direct : Context {
  __device__ void moveInThread(void* to, const void* from, std::size_t bytes);
  __device__ void moveInWave(void* to, const void* from, std::size_t bytes);
  __device__ void moveInGroup(void* to, const void* from, std::size_t bytes);
  __device__ void notify(std::uint64_t* flag, std::uint64_t value, int how, int pe);
  __device__ void meetAtRoot(Team* team);
  __device__ void meetInRounds(Team* team);
  __device__ void synchronize(Team* team);

  template <typename T>
  __device__ T* remote(const T* local, int pe) {
    return reinterpret_cast<T*>(peers.translate(local, pe));
  }

  template <Scope S, Completion C, typename T>
  __device__ void move(T* to, const T* from, std::size_t count) {
    if constexpr (S == kThread) moveInThread(to, from, count * sizeof(T));
    if constexpr (S == kWave) moveInWave(to, from, count * sizeof(T));
    if constexpr (S == kGroup) moveInGroup(to, from, count * sizeof(T));
    if constexpr (C == kBlocking) fence();
  }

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
  __device__ void broadcast(Team* team, T* to, const T* from, int count, int root);
  template <typename T>
  __device__ void alltoall(Team* team, T* to, const T* from, int count, int stride);
  template <Operator Op, typename T>
  __device__ void reduceAtOnce(Team* team, T* to, const T* from, int count);
  template <Operator Op, typename T>
  __device__ void reduceInRing(Team* team, T* to, int slice);
  template <Operator Op, typename T>
  __device__ void reduce(Team* team, T* to, const T* from, int count);
};

}  // namespace shmem

#endif
