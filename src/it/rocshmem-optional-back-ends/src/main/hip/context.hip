#include "context.h"

extern "C" __device__ int rocshmem_context_size() { return sizeof(Context); }
