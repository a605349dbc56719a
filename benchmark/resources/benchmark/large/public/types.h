#ifndef SHMEM_TYPES_H
#define SHMEM_TYPES_H

#include <cstddef>
#include <cstdint>

namespace shmem {

enum Scope { kThread, kWave, kGroup };
enum Direction { kPut, kGet };
enum Completion { kBlocking, kDeferred };
enum Operator { kSum, kProduct, kMin, kMax, kAnd, kOr, kXor, kReplace };
enum Comparison { kEqual, kNotEqual, kGreater, kGreaterOrEqual, kLess, kLessOrEqual };

}  // namespace shmem

// Each list applies a family of operations to its types. An alias has named functions, but no templates of its own.
#define DISTINCT_INTEGERS(Family, X) \
  Family(X, int, int) Family(X, unsigned, uint) Family(X, long, long) Family(X, unsigned long, ulong) \
  Family(X, long long, longlong) Family(X, unsigned long long, ulonglong)

#define DISTINCT_TYPES(Family, X) \
  DISTINCT_INTEGERS(Family, X) \
  Family(X, float, float) Family(X, double, double) Family(X, char, char) Family(X, signed char, schar) \
  Family(X, unsigned char, uchar) Family(X, short, short) Family(X, unsigned short, ushort)

#define WIDE_ALIASES(Family, X) \
  Family(X, std::int32_t, int32) Family(X, std::uint32_t, uint32) Family(X, std::int64_t, int64) \
  Family(X, std::uint64_t, uint64) Family(X, std::size_t, size) Family(X, std::ptrdiff_t, ptrdiff) \
  Family(X, std::intptr_t, intptr)

#define ATOMIC_TYPES(Family, X) DISTINCT_INTEGERS(Family, X) WIDE_ALIASES(Family, X)

#define DATA_TYPES(Family, X) \
  DISTINCT_TYPES(Family, X) WIDE_ALIASES(Family, X) \
  Family(X, std::int8_t, int8) Family(X, std::uint8_t, uint8) Family(X, std::int16_t, int16) \
  Family(X, std::uint16_t, uint16)

#endif
