#include "context.h"

extern "C" __device__ int rocshmem_ipc_pe(Context* context) { return context->pe; }
