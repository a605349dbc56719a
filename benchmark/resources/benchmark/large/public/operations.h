#ifndef SHMEM_OPERATIONS_H
#define SHMEM_OPERATIONS_H

// A family calls X(result, name, (parameters), (arguments), template) for each of its operations on the type T.
#define LIST(...) __VA_ARGS__

#define TRANSFER(X, T, name, ...) \
  X(void, name, (T* to, const T* from, std::size_t count, int pe), (to, from, count, pe), transfer<__VA_ARGS__, T>)

#define SIGNAL(X, T, name, ...) \
  X(void, name, (T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value, int how, int pe), \
    (to, from, count, flag, value, how, pe), putSignal<__VA_ARGS__, T>)

#define SCOPED_TRANSFERS(X, T, type, suffix, S) \
  TRANSFER(X, T, type##_put##suffix, S, kPut, kBlocking) \
  TRANSFER(X, T, type##_get##suffix, S, kGet, kBlocking) \
  TRANSFER(X, T, type##_put_nbi##suffix, S, kPut, kDeferred) \
  TRANSFER(X, T, type##_get_nbi##suffix, S, kGet, kDeferred) \
  SIGNAL(X, T, type##_put_signal##suffix, S, kBlocking) \
  SIGNAL(X, T, type##_put_signal_nbi##suffix, S, kDeferred)

#define TRANSFERS(X, T, type) \
  SCOPED_TRANSFERS(X, T, type, , kThread) \
  SCOPED_TRANSFERS(X, T, type, _wave, kWave) \
  SCOPED_TRANSFERS(X, T, type, _wg, kGroup) \
  X(void, type##_put_one, (T* to, T value, int pe), (to, value, pe), putOne<T>) \
  X(T, type##_get_one, (const T* from, int pe), (from, pe), getOne<T>)

#define UPDATE(X, T, type, name, Op) \
  X(T, type##_atomic_fetch_##name, (T* target, T value, int pe), (target, value, pe), atomicFetch<Op, T>) \
  X(void, type##_atomic_##name, (T* target, T value, int pe), (target, value, pe), atomicApply<Op, T>)

#define ATOMICS(X, T, type) \
  UPDATE(X, T, type, add, kSum) UPDATE(X, T, type, and, kAnd) UPDATE(X, T, type, or, kOr) \
  UPDATE(X, T, type, xor, kXor) UPDATE(X, T, type, set, kReplace) \
  X(T, type##_atomic_read, (T* target, int pe), (target, pe), atomicRead<T>) \
  X(T, type##_atomic_compare_swap, (T* target, T expected, T value, int pe), (target, expected, value, pe), \
    atomicCompareSwap<T>)

#define WAIT_FOR_MANY(X, T, name, function) \
  X(std::size_t, name, (T* flags, std::size_t count, int* done, int comparison, T value), \
    (flags, count, done, comparison, value), function<T>)

#define WAITS(X, T, type) \
  X(bool, type##_test, (T* flag, int comparison, T value), (flag, comparison, value), test<T>) \
  X(void, type##_wait, (T* flag, int comparison, T value), (flag, comparison, value), waitOne<T>) \
  WAIT_FOR_MANY(X, T, type##_wait_all, waitAll) \
  WAIT_FOR_MANY(X, T, type##_wait_any, waitAny) \
  WAIT_FOR_MANY(X, T, type##_wait_some, waitSome)

#define COLLECTIVE(X, T, name, ...) \
  X(void, name, (Handle handle, Team* team, T* to, const T* from, int count), (handle, team, to, from, count), \
    __VA_ARGS__)

#define COLLECTIVES(X, T, type) \
  X(void, type##_broadcast, (Handle handle, Team* team, T* to, const T* from, int count, int root), \
    (handle, team, to, from, count, root), broadcast<T>) \
  COLLECTIVE(X, T, type##_alltoall, alltoall<T>) \
  COLLECTIVE(X, T, type##_collect, collect<T>)

#define ARITHMETIC_REDUCTIONS(X, T, type) \
  COLLECTIVE(X, T, type##_sum_reduce, reduce<kSum, T>) COLLECTIVE(X, T, type##_prod_reduce, reduce<kProduct, T>) \
  COLLECTIVE(X, T, type##_min_reduce, reduce<kMin, T>) COLLECTIVE(X, T, type##_max_reduce, reduce<kMax, T>)

#define INTEGER_REDUCTIONS(X, T, type) \
  ARITHMETIC_REDUCTIONS(X, T, type) COLLECTIVE(X, T, type##_and_reduce, reduce<kAnd, T>) \
  COLLECTIVE(X, T, type##_or_reduce, reduce<kOr, T>) COLLECTIVE(X, T, type##_xor_reduce, reduce<kXor, T>)

#define ALL_REDUCTIONS(X) \
  INTEGER_REDUCTIONS(X, short, short) INTEGER_REDUCTIONS(X, int, int) INTEGER_REDUCTIONS(X, long, long) \
  INTEGER_REDUCTIONS(X, long long, longlong) ARITHMETIC_REDUCTIONS(X, float, float) \
  ARITHMETIC_REDUCTIONS(X, double, double)

#endif
