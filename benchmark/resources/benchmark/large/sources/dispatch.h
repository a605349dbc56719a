#ifndef SHMEM_DISPATCH_H
#define SHMEM_DISPATCH_H

#include "config.h"
#include "context.h"
#include "waits.h"

#ifdef SHMEM_NETWORK_TRANSPORT
#include "network_templates.h"
#define TRANSPORT static_cast<Network*>(this)
#else
#include "direct_templates.h"
#define TRANSPORT static_cast<Direct*>(this)
#endif

namespace shmem {

template <Scope S, Direction D, Completion C, typename T>
__device__ void Context::transfer(T* to, const T* from, std::size_t count, int pe) {
  if (count == 0) return;
  counters.add(1);
  TRANSPORT->template transfer<S, D, C>(to, from, count, pe);
}

template <Scope S, Completion C, typename T>
__device__ void Context::putSignal(T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value,
                                   int how, int pe) {
  if (count == 0) return;
  counters.add(1);
  TRANSPORT->template putSignal<S, C>(to, from, count, flag, value, how, pe);
}

template <typename T>
__device__ void Context::putOne(T* to, T value, int pe) {
  counters.add(1);
  TRANSPORT->putOne(to, value, pe);
}

template <typename T>
__device__ T Context::getOne(const T* from, int pe) {
  counters.add(1);
  return TRANSPORT->getOne(from, pe);
}

template <Operator Op, typename T>
__device__ T Context::atomicFetch(T* target, T value, int pe) {
  counters.add(1);
  return TRANSPORT->template atomicFetch<Op>(target, value, pe);
}

template <typename T>
__device__ T Context::atomicCompareSwap(T* target, T expected, T value, int pe) {
  counters.add(1);
  return TRANSPORT->atomicCompareSwap(target, expected, value, pe);
}

template <typename T>
__device__ bool Context::test(const T* flag, int comparison, T value) {
  counters.add(1);
  return holds(flag, comparison, value);
}

template <typename T>
__device__ void Context::wait(const T* flag, int comparison, T value) {
  counters.add(1);
  spinUntil(flag, comparison, value);
}

template <typename T>
__device__ std::size_t Context::waitForMany(const T* flags, std::size_t count, int* done, int comparison, T value,
                                            std::size_t wanted) {
  if (count == 0) return 0;
  counters.add(1);
  return spinUntilMany(flags, count, done, comparison, value, wanted);
}

template <typename T>
__device__ void Context::broadcast(Team* team, T* to, const T* from, int count, int root) {
  if (count == 0) return;
  if (leadsGroup()) counters.add(1);
  TRANSPORT->broadcast(team, to, from, count, root);
}

template <typename T>
__device__ void Context::alltoall(Team* team, T* to, const T* from, int count, int stride) {
  if (count == 0) return;
  if (leadsGroup()) counters.add(1);
  TRANSPORT->alltoall(team, to, from, count, stride);
}

template <Operator Op, typename T>
__device__ void Context::reduce(Team* team, T* to, const T* from, int count) {
  if (count == 0) return;
  if (leadsGroup()) counters.add(1);
  TRANSPORT->template reduce<Op>(team, to, from, count);
}

}  // namespace shmem

#endif
