#include "context.h"

extern "C" __device__ int rocshmem_bnxt_pe(Context* context) { return context->pe; }
