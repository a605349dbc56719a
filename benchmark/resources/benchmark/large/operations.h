#pragma once

#include "context.h"

namespace shmem {

template <Scope S, typename T>
__device__ inline void copy(T* destination, const T* source, std::size_t count) {
  for (std::size_t i = member<S>(); i < count; i += members<S>()) destination[i] = source[i];
}

template <Scope S, Opcode Op, bool Blocking, typename T>
__device__ inline void transfer(Context& context, T* destination, const T* source, std::size_t count, int pe) {
  T* to = Op == Opcode::kPut ? remote(context, destination, pe) : destination;
  const T* from = Op == Opcode::kGet ? remote(context, source, pe) : source;
  if (to && from) {
    copy<S>(to, from, count);
    if (Blocking) __threadfence_system();
  } else if (member<S>() == 0) {
    const std::uint64_t ticket = post(context.queues[pe], {Op, pe, source, destination, count * sizeof(T)});
    if (Blocking) await(context.queues[pe], ticket);
  }
  converge<S>();
}

template <Opcode Op, typename T>
__device__ inline T atomic(Context& context, T* target, T operand, T expected, int pe) {
  if (T* mapped = remote(context, target, pe)) {
    if constexpr (Op == Opcode::kAdd) return __atomic_fetch_add(mapped, operand, __ATOMIC_SEQ_CST);
    if constexpr (Op == Opcode::kAnd) return __atomic_fetch_and(mapped, operand, __ATOMIC_SEQ_CST);
    if constexpr (Op == Opcode::kOr) return __atomic_fetch_or(mapped, operand, __ATOMIC_SEQ_CST);
    if constexpr (Op == Opcode::kXor) return __atomic_fetch_xor(mapped, operand, __ATOMIC_SEQ_CST);
    if constexpr (Op == Opcode::kSwap) return __atomic_exchange_n(mapped, operand, __ATOMIC_SEQ_CST);
    __atomic_compare_exchange_n(mapped, &expected, operand, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return expected;
  }
  Queue& queue = context.queues[pe];
  const Request request{Op, pe, nullptr, target, sizeof(T), std::uint64_t(operand), std::uint64_t(expected)};
  return static_cast<T>(await(queue, post(queue, request)));
}

template <typename T>
__device__ inline bool test(const T* flag, int comparison, T value) {
  const T seen = acquire(flag);
  switch (comparison) {
    case kEqual: return seen == value;
    case kNotEqual: return seen != value;
    case kGreater: return seen > value;
    case kGreaterOrEqual: return seen >= value;
    case kLess: return seen < value;
    default: return seen <= value;
  }
}

template <typename T>
__device__ inline void waitUntil(const T* flag, int comparison, T value) {
  while (!test(flag, comparison, value)) __builtin_amdgcn_s_sleep(1);
}

template <typename T>
__device__ inline void broadcast(Context& context, Team& team, T* destination, const T* source, std::size_t count,
                                 int root) {
  synchronize(context, team);
  transfer<Scope::kGroup, Opcode::kGet, true>(context, destination, source, count, worldPe(team, root));
}

template <typename T>
__device__ inline void exchange(Context& context, Team& team, T* destination, const T* source, std::size_t count,
                                std::size_t stride) {
  for (int rank = 0; rank < team.size; ++rank) {
    transfer<Scope::kGroup, Opcode::kPut, false>(context, destination + team.rank * count, source + rank * stride,
                                                 count, worldPe(team, rank));
  }
  synchronize(context, team);
}

// What is inlined sets the time that opt takes. With this one out of line, it equals that of the compiles.
template <typename T>
__device__ __attribute__((noinline)) void collect(Context& context, Team& team, T* destination, const T* source,
                                                  std::size_t count, std::size_t stride) {
  exchange(context, team, destination, source, count, stride);
}

template <typename T, typename Combine>
__device__ inline void reduce(Context& context, Team& team, T* destination, const T* source, std::size_t count,
                              Combine combine) {
  T* gathered = reinterpret_cast<T*>(team.scratch);
  exchange(context, team, gathered, source, count, 0);
  for (std::size_t i = member<Scope::kGroup>(); i < count; i += members<Scope::kGroup>()) {
    T result = gathered[i];
    for (int rank = 1; rank < team.size; ++rank) result = combine(result, gathered[rank * count + i]);
    destination[i] = result;
  }
  converge<Scope::kGroup>();
}

}  // namespace shmem
