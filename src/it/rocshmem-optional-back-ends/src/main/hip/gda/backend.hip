#include "context.h"

extern "C" __device__ int rocshmem_gda_pe(Context* context) { return context->pe; }
