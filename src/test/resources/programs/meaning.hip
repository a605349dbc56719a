// Where the host's layout, conventions or arithmetic would give another result than the GPU's.
#include <hip/hip_fp16.h>

#include <cmath>

#include "check.h"

using Shared = __attribute__((address_space(3))) int;
struct View {
  Shared* data;
  int count;
};

__device__ __noinline__ View last_of(const View* views, int count) { return views[count - 1]; }

__global__ void short_pointers(int* out, int count) {
  __shared__ int values[8];
  __shared__ View views[2];
  for (int i = 0; i < 8; i++) values[i] = i;
  views[threadIdx.x] = {(Shared*)values + threadIdx.x, count};
  __syncthreads();
  const View view = last_of(views, blockDim.x);
  out[0] = view.data[view.count];
  out[1] = reinterpret_cast<volatile int*>(views)[2 * blockDim.x - 1];
}

__global__ void aligned(int* out, int skipped) {
  extern __shared__ char shared[];
  char own[256];
  int *one = (int*)__builtin_align_up(shared + skipped, 16), *other = (int*)__builtin_align_up(own + skipped, 16);
  for (int i = 0; i < 32; i++) one[i] = other[i] = i;
  out[0] = one[skipped] + other[skipped];
}

#if __clang_major__ >= 19
struct Wide {
  int before;
  _BitInt(128) number;
  int after;
};
__device__ Wide wides[2] = {{1, 2, 3}, {4, -5, 6}};
__global__ void wide(int* out, int index) {
  *out = wides[index].number * wides[index].after + (wides[index].number >> 100);
}
#endif

#if __clang_major__ >= 21
__device__ __noinline__ double sum(int pairs, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, pairs);
  double total = 0;
  while (pairs--) {
    total += __builtin_va_arg(list, int);
    total += __builtin_va_arg(list, double);
  }
  __builtin_va_end(list);
  return total;
}
__global__ void varying(int* out, int pairs) { *out = sum(pairs, 1, 20.0, 300, 4000.0); }
#endif

__global__ void unaligned(float* values) {
  const float4 read = *reinterpret_cast<float4*>(values + 1);
  *reinterpret_cast<float4*>(values + 7) = read * 2.f;
}

__global__ void shift_structures(int* out) {
  __shared__ int4 items[33];
  const int i = threadIdx.x;
  items[i] = make_int4(i, i, i, i);
  __syncthreads();
  items[i + 1] = items[i];
  __syncthreads();
  out[i] = items[i + 1].w;
}

__global__ void saturate(long* out, float large, float negative) {
  out[0] = __half2short_rz(__float2half(large));
  out[1] = __half2ushort_rz(__float2half(negative));
  out[2] = __half2int_rz(__float2half(large * large));
}

template <bool zeros>
__global__ void scan_rows(int* values) {
  int x = values[threadIdx.x];
  x += __builtin_amdgcn_mov_dpp(x, 0x111, 0xf, 0xf, zeros);
  x += __builtin_amdgcn_mov_dpp(x, 0x112, 0xf, 0xf, zeros);
  x += __builtin_amdgcn_mov_dpp(x, 0x114, 0xf, 0xf, zeros);
  x += __builtin_amdgcn_mov_dpp(x, 0x118, 0xf, 0xf, zeros);
  values[threadIdx.x] = x;
}

__global__ void other_lanes(int* values, int reader) {
  const int x = values[threadIdx.x];
#ifdef __GFX9__
  values[threadIdx.x] = __builtin_amdgcn_update_dpp(-1, x, 0x142, 0xf, 0xf, true);
#endif
#ifdef __OPTIMIZE__
  if (int(threadIdx.x) == reader) values[64] = __builtin_amdgcn_readlane(x, 31);
#else
  // Unoptimized code would load x within the branch, and only for the active lane.
  values[64] = __builtin_amdgcn_readlane(x, 29 + reader);
#endif
  const int positive = __popcll(__ballot(x - 3.5f > 0.f));
  values[65] = positive;
}

__device__ int hidden_from_the_optimizer = 9;
__global__ void hidden_address(int* out) {
  int* place = &hidden_from_the_optimizer;
  asm volatile("" : "+v"(place));
  *out = *place;
}

int main() {
  int* out = managed<int>(66);
  short_pointers<<<1, 2>>>(out, 5);
  EXPECT_EACH(out, 2, 6 - i);
  aligned<<<1, 1, 256>>>(out, 3);
  EXPECT_EACH(out, 1, 6);
#if __clang_major__ >= 19
  wide<<<1, 1>>>(out, 1);
  EXPECT_EACH(out, 1, -31);
#endif
#if __clang_major__ >= 21
  varying<<<1, 1>>>(out, 2);
  EXPECT_EACH(out, 1, 4321);
#endif
  float* reals = managed<float>(11);
  for (int i = 0; i < 5; i++) reals[i] = i;
  unaligned<<<1, 1>>>(reals);
  EXPECT_EACH(reals + 7, 4, 2 * (i + 1));
  shift_structures<<<1, 32>>>(out);
  EXPECT_EACH(out, 32, i);
  long* numbers = managed<long>(3);
  saturate<<<1, 1>>>(numbers, 40000, -3);
  EXPECT_EACH(numbers, 3, i == 0 ? INT16_MAX : i == 1 ? 0 : INT32_MAX);

  const int lanes = wave_size();
  for (int i = 0; i < lanes; i++) out[i] = 1;
  (mistake("scan") ? scan_rows<false> : scan_rows<true>)<<<1, lanes>>>(out);
  EXPECT_EACH(out, lanes, i % 16 + 1);
  for (int i = 0; i < lanes; i++) out[i] = i;
  other_lanes<<<1, lanes>>>(out, 2);
  EXPECT_EACH(out, lanes, lanes == 32 || i < 16 ? i : i / 16 * 16 - 1);
  EXPECT_EACH(out + 64, 2, i ? lanes - 4 : 31);
  hidden_address<<<1, 1>>>(out);
  EXPECT_EACH(out, 1, 9);
}
