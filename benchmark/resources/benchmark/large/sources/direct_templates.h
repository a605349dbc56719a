#ifndef SHMEM_DIRECT_TEMPLATES_H
#define SHMEM_DIRECT_TEMPLATES_H

#include <cassert>

#include "config.h"
#include "direct.h"
#include "waits.h"

namespace shmem {

template <Scope S, Direction D, Completion C, typename T>
__device__ void Direct::transfer(T* to, const T* from, std::size_t count, int pe) {
  if constexpr (D == kPut) to = remote(to, pe);
  if constexpr (D == kGet) from = remote(from, pe);
  move<S, C>(to, from, count);
}

template <Scope S, Completion C, typename T>
__device__ void Direct::putSignal(T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value,
                                  int how, int pe) {
  transfer<S, kPut, C>(to, from, count, pe);
  if (member<S>() == 0) notify(flag, value, how, pe);
}

template <typename T>
__device__ void Direct::putOne(T* to, T value, int pe) {
  transfer<kThread, kPut, kDeferred>(to, &value, 1, pe);
}

template <typename T>
__device__ T Direct::getOne(const T* from, int pe) {
  return observe(remote(from, pe));
}

template <Operator Op, typename T>
__device__ T Direct::atomicFetch(T* target, T value, int pe) {
  T* mapped = remote(target, pe);
  if constexpr (Op == kSum) return __atomic_fetch_add(mapped, value, __ATOMIC_SEQ_CST);
  if constexpr (Op == kReplace) return __atomic_exchange_n(mapped, value, __ATOMIC_SEQ_CST);
  assert(!"This transport has no bitwise atomics.");
  return 0;
}

template <typename T>
__device__ T Direct::atomicCompareSwap(T* target, T expected, T value, int pe) {
  __atomic_compare_exchange_n(remote(target, pe), &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
}

template <typename T>
__device__ void Direct::broadcast(Team* team, T* to, const T* from, int count, int root) {
  if (team->size > 4) {
    if (team->rank != root) transfer<kGroup, kGet, kBlocking>(to, from, count, team->worldPe(root));
  } else if (team->rank == root) {
    for (int rank = 0; rank < team->size; ++rank) {
      transfer<kGroup, kPut, kDeferred>(to, from, count, team->worldPe(rank));
    }
  }
  for (int rank = flatThread(); rank < team->size; rank += groupSize()) team->flags[rank] = 0;
  synchronize(team);
}

template <typename T>
__device__ void Direct::alltoall(Team* team, T* to, const T* from, int count, int stride) {
  for (int rank = 0; rank < team->size; ++rank) {
    transfer<kGroup, kPut, kDeferred>(to + team->rank * count, from + rank * stride, count, team->worldPe(rank));
  }
  if (leadsGroup()) quiet();
  for (int rank = flatThread(); rank < team->size; rank += groupSize()) {
    putOne(team->flags + team->rank, 1L, team->worldPe(rank));
    spinUntil(team->flags + rank, kEqual, 1L);
    team->flags[rank] = 0;
  }
  synchronize(team);
}

template <Operator Op, typename T>
__device__ inline T combine(T a, T b) {
  if constexpr (Op == kSum) return a + b;
  if constexpr (Op == kProduct) return a * b;
  if constexpr (Op == kMin) return a < b ? a : b;
  if constexpr (Op == kMax) return a < b ? b : a;
  if constexpr (Op == kAnd) return a & b;
  if constexpr (Op == kOr) return a | b;
  if constexpr (Op == kXor) return a ^ b;
}

template <Operator Op, typename T>
__device__ inline void reduceInto(T* to, const T* from, int count) {
  for (int i = flatThread(); i < count; i += groupSize()) to[i] = combine<Op>(to[i], from[i]);
  __syncthreads();
}

template <Operator Op, typename T>
__device__ void Direct::reduceAtOnce(Team* team, T* to, const T* from, int count) {
  T* gathered = reinterpret_cast<T*>(team->scratch);
  for (int rank = 0; rank < team->size; ++rank) {
    if (rank == team->rank) continue;
    transfer<kGroup, kPut, kBlocking>(gathered + team->rank * count, from, count, team->worldPe(rank));
    if (leadsGroup()) putOne(team->flags + team->rank, 1L, team->worldPe(rank));
  }
  for (int rank = 0; rank < team->size; ++rank) {
    if (rank == team->rank) continue;
    if (leadsGroup()) spinUntil(team->flags + rank, kEqual, 1L);
    __syncthreads();
    reduceInto<Op>(to, gathered + rank * count, count);
  }
  for (int rank = flatThread(); rank < team->size; rank += groupSize()) team->flags[rank] = 0;
  for (int i = flatThread(); i < count * team->size; i += groupSize()) gathered[i] = T{};
  __syncthreads();
}

template <Operator Op, typename T>
__device__ void Direct::reduceInRing(Team* team, T* to, int slice) {
  T* incoming = reinterpret_cast<T*>(team->scratch);
  const int size = team->size;
  const int next = team->worldPe((team->rank + 1) % size);
  for (int step = 0; step < size - 1; ++step) {
    const int sent = (team->rank + size - step) % size * slice;
    const int received = (team->rank + size - step - 1) % size * slice;
    transfer<kGroup, kPut, kBlocking>(incoming + sent, to + sent, slice, next);
    if (leadsGroup()) {
      putOne(team->flags, step + 1L, next);
      spinUntil(team->flags, kGreater, static_cast<long>(step));
    }
    __syncthreads();
    reduceInto<Op>(to + received, incoming + received, slice);
  }
  if (leadsGroup()) quiet();
  for (int step = 0; step < size - 1; ++step) {
    const int sent = (team->rank + size + 1 - step) % size * slice;
    transfer<kGroup, kPut, kBlocking>(to + sent, to + sent, slice, next);
    if (leadsGroup()) {
      putOne(team->flags, static_cast<long>(size + step), next);
      spinUntil(team->flags, kGreaterOrEqual, static_cast<long>(size + step));
    }
    __syncthreads();
  }
  for (int rank = flatThread(); rank < size; rank += groupSize()) team->flags[rank] = 0;
  __syncthreads();
}

template <Operator Op, typename T>
__device__ void Direct::reduce(Team* team, T* to, const T* from, int count) {
  for (int i = flatThread(); i < count; i += groupSize()) to[i] = from[i];
  __syncthreads();
  const int slice = team->scratchBytes / sizeof(T) / team->size;
  if (count <= slice) {
    reduceAtOnce<Op>(team, to, from, count);
    return;
  }
  int done = 0;
  for (; count - done >= slice * team->size; done += slice * team->size) reduceInRing<Op>(team, to + done, slice);
  if (const int rest = (count - done) / team->size) {
    reduceInRing<Op>(team, to + done, rest);
    done += rest * team->size;
  }
  if (done < count) reduceAtOnce<Op>(team, to + done, from + done, count - done);
  synchronize(team);
}

}  // namespace shmem

#endif
