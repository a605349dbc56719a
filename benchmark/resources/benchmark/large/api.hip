#include <cstddef>
#include <cstdint>

#include "operations.h"

using namespace shmem;

#define LIST(...) __VA_ARGS__

// Each operation has a form with an explicit context, and one that uses the default context.
#define API(Result, name, parameters, ...) \
  extern "C" __device__ Result shmem_ctx_##name(Context& context, LIST parameters) { \
    __VA_ARGS__; \
  } \
  extern "C" __device__ Result shmem_##name(LIST parameters) { \
    Context& context = *defaultContext; \
    __VA_ARGS__; \
  }

#define TRANSFER(T, name, S, Op, blocking) \
  API(void, name, (T* to, const T* from, std::size_t count, int pe), \
      transfer<Scope::S, Opcode::Op, blocking>(context, to, from, count, pe))

#define SCOPED(T, type, suffix, S) \
  TRANSFER(T, type##_put##suffix, S, kPut, true) \
  TRANSFER(T, type##_get##suffix, S, kGet, true) \
  TRANSFER(T, type##_put_nbi##suffix, S, kPut, false) \
  TRANSFER(T, type##_get_nbi##suffix, S, kGet, false) \
  API(void, type##_put_signal##suffix, \
      (T* to, const T* from, std::size_t count, std::uint64_t* flag, std::uint64_t value, int op, int pe), \
      transfer<Scope::S, Opcode::kPut, true>(context, to, from, count, pe); \
      if (member<Scope::S>() == 0) notify(context, flag, value, op, pe))

#define REDUCTION(T, name, expression) \
  API(void, name, (Team& team, T* to, const T* from, std::size_t count), \
      reduce(context, team, to, from, count, [](T a, T b) -> T { return expression; }))

#define DATA_API(T, type) \
  SCOPED(T, type, , kThread) \
  SCOPED(T, type, _wave, kWave) \
  SCOPED(T, type, _wg, kGroup) \
  API(void, type##_p, (T* to, T value, int pe), \
      transfer<Scope::kThread, Opcode::kPut, true>(context, to, &value, 1, pe)) \
  API(T, type##_g, (const T* from, int pe), T value; \
      transfer<Scope::kThread, Opcode::kGet, true>(context, &value, from, 1, pe); return value) \
  API(void, type##_broadcast, (Team& team, T* to, const T* from, std::size_t count, int root), \
      broadcast(context, team, to, from, count, root)) \
  API(void, type##_alltoall, (Team& team, T* to, const T* from, std::size_t count), \
      collect(context, team, to, from, count, count)) \
  API(void, type##_fcollect, (Team& team, T* to, const T* from, std::size_t count), \
      collect(context, team, to, from, count, 0)) \
  REDUCTION(T, type##_sum_reduce, a + b) \
  REDUCTION(T, type##_prod_reduce, a * b) \
  REDUCTION(T, type##_min_reduce, a < b ? a : b) \
  REDUCTION(T, type##_max_reduce, a < b ? b : a)

#define ATOMIC(T, type, name, Op) \
  API(T, type##_atomic_fetch_##name, (T* target, T value, int pe), \
      return atomic<Opcode::Op, T>(context, target, value, 0, pe)) \
  API(void, type##_atomic_##name, (T* target, T value, int pe), \
      atomic<Opcode::Op, T>(context, target, value, 0, pe))

#define INTEGER_API(T, type) \
  DATA_API(T, type) \
  ATOMIC(T, type, add, kAdd) \
  ATOMIC(T, type, and, kAnd) \
  ATOMIC(T, type, or, kOr) \
  ATOMIC(T, type, xor, kXor) \
  ATOMIC(T, type, set, kSwap) \
  API(T, type##_atomic_fetch, (T* target, int pe), return atomic<Opcode::kOr, T>(context, target, 0, 0, pe)) \
  API(T, type##_atomic_fetch_inc, (T* target, int pe), return atomic<Opcode::kAdd, T>(context, target, 1, 0, pe)) \
  API(void, type##_atomic_inc, (T* target, int pe), atomic<Opcode::kAdd, T>(context, target, 1, 0, pe)) \
  API(T, type##_atomic_compare_swap, (T* target, T expected, T value, int pe), \
      return atomic<Opcode::kCompareSwap>(context, target, value, expected, pe)) \
  API(bool, type##_test, (const T* flag, int comparison, T value), return test(flag, comparison, value)) \
  API(void, type##_wait_until, (const T* flag, int comparison, T value), waitUntil(flag, comparison, value)) \
  API(void, type##_wait_until_all, (const T* flags, std::size_t count, int comparison, T value), \
      for (std::size_t i = 0; i < count; ++i) waitUntil(flags + i, comparison, value)) \
  API(std::size_t, type##_wait_until_any, (const T* flags, std::size_t count, int comparison, T value), \
      for (std::size_t i = 0;; i = (i + 1) % count) if (test(flags + i, comparison, value)) return i) \
  API(bool, type##_test_all, (const T* flags, std::size_t count, int comparison, T value), \
      for (std::size_t i = 0; i < count; ++i) if (!test(flags + i, comparison, value)) return false; return true) \
  API(T, type##_atomic_swap, (T* target, T value, int pe), \
      return atomic<Opcode::kSwap, T>(context, target, value, 0, pe)) \
  API(T, type##_signal_wait_until, (const T* flag, int comparison, T value), \
      waitUntil(flag, comparison, value); return acquire(flag))

DATA_API(float, float)
DATA_API(double, double)
DATA_API(char, char)
DATA_API(signed char, schar)
DATA_API(unsigned char, uchar)
DATA_API(short, short)
DATA_API(unsigned short, ushort)
DATA_API(std::int8_t, int8)
DATA_API(std::uint8_t, uint8)
DATA_API(std::int16_t, int16)
DATA_API(std::uint16_t, uint16)
INTEGER_API(int, int)
INTEGER_API(unsigned, uint)
INTEGER_API(long, long)
INTEGER_API(unsigned long, ulong)
INTEGER_API(long long, longlong)
INTEGER_API(unsigned long long, ulonglong)
INTEGER_API(std::int32_t, int32)
INTEGER_API(std::uint32_t, uint32)
INTEGER_API(std::int64_t, int64)
INTEGER_API(std::uint64_t, uint64)
INTEGER_API(std::size_t, size)
INTEGER_API(std::ptrdiff_t, ptrdiff)
