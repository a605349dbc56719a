#define MPI_VERSION 4
