#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

struct Pair {
  float a, b;
};
enum class Mode : short { on = 1 };
extern __shared__ int pool[];
__device__ int hook();

extern "C" {
__device__ int counter;
__device__ unsigned marker() { return MARK + warpSize; }
__device__ float scale(float x, double by) { return x * by; }
__device__ void put(float* out, const float& in, long long at) { out[at] = in; }
__device__ const float* next(const float* p) { return p + 3; }
__device__ void* handle(void* p, Pair* pair) { return pair ? pair : p; }
__device__ bool small(signed char c, unsigned short s, Mode mode, bool lambda) { return lambda && c + s > int(mode); }
__device__ __half halves(__half h, __hip_bfloat16 b, _Float16 f) { return __half(float(h) + float(b) + f); }
__device__ int from(int x) { return x; }
__device__ float by_value(Pair pair) { return pair.a; }
__device__ int pooled() { return pool[0]; }
__device__ int hooked() { return hook(); }
__global__ void kernel() {}
}

namespace math {
__device__ int pick(int x) { return x ^ 0x1111; }
__device__ float pick(float x) { return x * 1234.5f; }
__device__ long pick(long x) { return x; }
__device__ long long pick(long long x) { return x ^ 0x3333; }
template <typename T>
__device__ T twice(T x) {
  return x + x;
}
template __device__ float twice<float>(float);
}  // namespace math
