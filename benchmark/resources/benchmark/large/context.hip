#include "context.h"

namespace shmem {

__device__ Context* defaultContext;

extern "C" __device__ void shmem_set_default_context(Context* context) { defaultContext = context; }

extern "C" __device__ int shmem_my_pe() { return defaultContext->pe; }

extern "C" __device__ int shmem_n_pes() { return defaultContext->pes; }

extern "C" __device__ void* shmem_ptr(char* local, int pe) { return remote(*defaultContext, local, pe); }

}  // namespace shmem
