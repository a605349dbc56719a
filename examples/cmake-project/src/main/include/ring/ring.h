#pragma once

#include <hip/hip_runtime.h>
#include <ring/config.h>

// The next place in a ring of RING_SIZE places.
extern "C" __device__ unsigned ring_next(unsigned place);
