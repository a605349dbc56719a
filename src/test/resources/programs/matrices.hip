// Matrix instructions, dot products and 8-bit floats. A lane finds its elements by the equations that AMD's Matrix
// Instruction Calculator prints for the way from a register to an element.
#include <cmath>

#include "check.h"

template <typename T, int count>
using Vector = T __attribute__((ext_vector_type(count)));

__host__ __device__ int a_at(int block, int row, int k) { return (3 * row + 5 * k + block) % 7 - 3; }
__host__ __device__ int b_at(int block, int k, int column) { return (k * k + 2 * column + 3 * block) % 5 - 1; }
__host__ __device__ int c_at(int block, int row, int column) { return row - 2 * column + block; }

struct Product {
  int m, k, blocks, d[4 * 32 * 32];
  bool broadcasts;
};

struct Place {
  int block, row, k = 0;
};

__device__ bool transposes;

// The four functions give an element's bits, the place of an input and of an output, and the product.
template <typename Input, int inputs, typename Output, int outputs, typename Encode, typename In, typename Out,
          typename Multiply>
__device__ void run(Product& p, int m, int k, int blocks, Encode encode, In in, Out out, Multiply multiply) {
  Vector<Input, inputs> a, b;
  Vector<Output, outputs> c;
  for (int i = 0; i < inputs; i++) {
    const Place at = in(i);
    a[i] = encode(a_at(at.block, at.row, at.k));
    b[i] = encode(transposes ? b_at(at.block, at.row, at.k) : b_at(at.block, at.k, at.row));
  }
  for (int i = 0; i < outputs; i++) c[i] = c_at(out(i).block, out(i).row, threadIdx.x % m);
  c = multiply(a, b, c);
  for (int i = 0; i < outputs; i++) p.d[(out(i).block * m + out(i).row) * m + threadIdx.x % m] = c[i];
  p.m = m, p.k = k, p.blocks = blocks;
}

#define NUMBER [](int x) { return x; }
#define BFLOAT [](int x) { return short(__builtin_bit_cast(int, float(x)) >> 16); }
#define FP8 [](int x) { return char(__builtin_amdgcn_cvt_pk_fp8_f32(x, 0, 0, false)); }
#define AT(...) [=]([[maybe_unused]] int i) { return Place{__VA_ARGS__}; }
#define DO(name, ...) [](auto a, auto b, auto c) { return __builtin_amdgcn_##name(__VA_ARGS__); }
#define AS(type, x) __builtin_bit_cast(type, x)

__global__ void multiply(Product* p) {
  [[maybe_unused]] const int l = threadIdx.x;
  [[maybe_unused]] const auto rows_of_16 = AT(0, 4 * (l / 16) + i);
  [[maybe_unused]] const auto rows_of_32 = AT(i / 16, 8 * (i / 4) % 32 + 4 * (l / 32) + i % 4);
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
  run<_Float16, 4, float, 4>(*p++, 16, 16, 1, NUMBER, AT(0, l % 16, 4 * (l / 16) + i), rows_of_16,
                             DO(mfma_f32_16x16x16f16, a, b, c, 0, 0, 0));
  run<short, 4, float, 16>(*p++, 32, 8, 1, BFLOAT, AT(0, l % 32, 4 * (l / 32) + i), rows_of_32,
                           DO(mfma_f32_32x32x8bf16_1k, a, b, c, 0, 0, 0));
  run<double, 1, double, 4>(*p++, 16, 4, 1, NUMBER, AT(0, l % 16, l / 16), AT(0, 4 * i + l / 16),
                            DO(mfma_f64_16x16x4f64, a[0], b[0], c, 0, 0, 0));
  run<char, 4, int, 4>(*p++, 4, 4, 16, NUMBER, AT(l / 4, l % 4, i), AT(l / 4, i),
                       DO(mfma_i32_4x4x4i8, AS(int, a), AS(int, b), c, 0, 0, 0));
  p->broadcasts = true;
  run<float, 1, float, 32>(*p++, 32, 1, 2, NUMBER, AT(l / 32, l % 32, 0), rows_of_32,
                           DO(mfma_f32_32x32x1f32, a[0], b[0], c, 1, 1, 0));
#endif
#if defined(__gfx942__) || defined(__gfx950__)
  run<char, 8, float, 4>(*p++, 16, 32, 1, FP8, AT(0, l % 16, 8 * (l / 16) + i), rows_of_16,
                         DO(mfma_f32_16x16x32_fp8_fp8, AS(long, a), AS(long, b), c, 0, 0, 0));
#endif
#ifdef __gfx950__
  run<_Float16, 8, float, 16>(*p++, 32, 16, 1, NUMBER, AT(0, l % 32, 8 * (l / 32) + i), rows_of_32,
                              DO(mfma_f32_32x32x16_f16, a, b, c, 0, 0, 0));
  // The scales are 4 and a quarter.
  using Words = Vector<int, 8>;
  run<char, 32, float, 4>(
      *p++, 16, 128, 1, FP8, AT(0, l % 16, 64 * (i / 16) + 16 * (l / 16) + i % 16), rows_of_16,
      DO(mfma_scale_f32_16x16x128_f8f6f4, AS(Words, a), AS(Words, b), c, 0, 0, 1, 129 << 8, 0, 125));
#endif
#ifdef __gfx1100__
  using Words = Vector<int, 4>;
  run<_Float16, 16, float, 8>(*p++, 16, 16, 1, NUMBER, AT(0, l % 16, i), AT(0, 2 * i + l / 16),
                              DO(wmma_f32_16x16x16_f16_w32, a, b, c));
  run<char, 16, int, 8>(*p++, 16, 16, 1, NUMBER, AT(0, l % 16, i), AT(0, 2 * i + l / 16),
                        DO(wmma_i32_16x16x16_iu8_w32, true, AS(Words, a), true, AS(Words, b), c, false));
#endif
#ifdef __gfx1201__
  using Words = Vector<int, 2>;
  run<_Float16, 8, _Float16, 8>(*p++, 16, 16, 1, NUMBER, AT(0, l % 16, 8 * (i / 4) + 4 * (l / 16) + i % 4),
                                AT(0, 8 * (l / 16) + i), DO(wmma_f16_16x16x16_f16_w32_gfx12, a, b, c));
  run<char, 8, float, 8>(*p++, 16, 16, 1, FP8, AT(0, l % 16, 8 * (l / 16) + i), AT(0, 8 * (l / 16) + i),
                         DO(wmma_f32_16x16x16_fp8_fp8_w32_gfx12, AS(Words, a), AS(Words, b), c));
#endif
  p->m = 0;
}

__global__ void dots(float* out, int bytes, float x) {
  using Halves = Vector<_Float16, 2>;
  out[0] = __builtin_amdgcn_fdot2(Halves{_Float16(x), 2}, Halves{4, -1}, 0.5f, false);
#if defined(__GFX11__) || defined(__GFX12__)
  out[1] = __builtin_amdgcn_sudot4(true, bytes, false, 0x01ff0202, 1, false);
#else
  out[1] = __builtin_amdgcn_sdot4(bytes, 0x01000202, 1 + 255 * 3, false);
#endif
}

// Gives the value of each byte, the byte for that value, and the byte for the middle between it and the next.
__global__ void bytes([[maybe_unused]] float* out) {
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1201__)
  const int i = threadIdx.x;
  const float value = __builtin_amdgcn_cvt_f32_fp8(i << 8, 1), next = __builtin_amdgcn_cvt_f32_fp8(i + 1, 0);
  const int both = __builtin_amdgcn_cvt_pk_fp8_f32(value, (value + next) / 2, 0, true);
  out[i] = value, out[128 + i] = both >> 16 & 0xff, out[256 + i] = both >> 24 & 0xff;
  out[384 + i] = __builtin_amdgcn_cvt_f32_bf8(__builtin_amdgcn_cvt_sr_bf8_f32(1.125f, i & 1 ? -1 : 0, 0, 2), 2);
#endif
}

int main() {
  const bool wrong = mistake("layout");
  HIP(hipMemcpyToSymbol(HIP_SYMBOL(transposes), &wrong, 1));
  Product* products = managed<Product>(10);
  multiply<<<1, mistake("lanes") ? 16 : wave_size()>>>(products);
  HIP(hipDeviceSynchronize());
  int count = 0;
  for (; products[count].m; count++) {
    const Product& p = products[count];
    const auto expected = [&](int block, int row, int column) {
      int sum = c_at(block, row, column);
      for (int k = 0; k < p.k; k++) sum += a_at(p.broadcasts ? 1 : block, row, k) * b_at(block, k, column);
      return sum;
    };
    EXPECT_EACH(p.d, p.blocks * p.m * p.m, expected(i / p.m / p.m, i / p.m % p.m, i % p.m));
  }

  float* out = managed<float>(512);
  dots<<<1, 1>>>(out, 0x0403feff, 3);
  EXPECT_EACH(out, 2, i ? 1 - 2 - 4 + 255 * 3 + 4 : 10.5);

  hipDeviceProp_t device;
  HIP(hipGetDeviceProperties(&device, 0));
  if (device.minor > 0 ? device.major == 9 : device.major == 12) {
    const int bias = device.minor == 4 ? 8 : 7;
    bytes<<<1, 126>>>(out);
    EXPECT_EACH(out, 126, i < 8 ? std::ldexp(i, -2 - bias) : std::ldexp(8 + i % 8, i / 8 - 3 - bias));
    EXPECT_EACH(out + 128, 126, i);
    EXPECT_EACH(out + 256, 126, i + i % 2);
    EXPECT_EACH(out + 384, 126, i % 2 ? 1.25 : 1);
  }
  std::printf("%s made %d products\n", device.gcnArchName, count);
}
