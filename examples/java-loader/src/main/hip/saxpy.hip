extern "C" __device__ float saxpy(float a, float x, float y) { return fmaf(a, x, y); }
