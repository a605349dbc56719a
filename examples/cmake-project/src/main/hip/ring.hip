#include <ring/ring.h>

#ifdef USE_DOUBLING
constexpr unsigned step = 2;
#else
constexpr unsigned step = 1;
#endif

__device__ unsigned ring_next(unsigned place) { return (place + step) % RING_SIZE; }
