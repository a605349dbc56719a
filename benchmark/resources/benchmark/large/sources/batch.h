#ifndef SHMEM_BATCH_H
#define SHMEM_BATCH_H

#include <hip/hip_runtime.h>

#include "config.h"
#include "support.h"

namespace shmem {

// Lanes that send to one PE from adjacent addresses can send one message.
__device__ std::uint64_t lanesWithSamePe(int pe);
__device__ bool continuesLaneBelow(const char* address, std::size_t bytes);

}  // namespace shmem

#endif
