#include "context.h"
#include <mpi.h>

extern "C" __device__ int rocshmem_ro_mpi(int unused) { return MPI_VERSION; }
