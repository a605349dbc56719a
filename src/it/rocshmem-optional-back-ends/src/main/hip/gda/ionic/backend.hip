#include "context.h"

extern "C" __device__ int rocshmem_ionic_pe(Context* context) { return context->pe; }
