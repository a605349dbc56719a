extern "C" __device__ int ncclRank(const int* comm) { return *comm; }
