#include "context.h"

extern "C" __device__ int rocshmem_mlx5_pe(Context* context) { return context->pe; }
