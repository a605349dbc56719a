// Checks the values of every export. `mvn test` runs this on the CPU for each GPU target, and it runs unchanged on a GPU.
#include <wave/wave.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                    \
  if (const hipError_t status = (call); status != hipSuccess) {        \
    std::printf("%s: %s\n", #call, hipGetErrorString(status));         \
    std::exit(1);                                                      \
  }

// The last wave is partly filled, whether waves have 32 lanes or 64.
constexpr int threads = 150;
constexpr int row_length = 400;

#define EACH_THREAD(ROW)                                                                 \
  ROW(wave_reduce_sum_u32(u), sum(count, wave_start, wave_end))                          \
  ROW(wave_reduce_sum_f32(x), sum(input, wave_start, wave_end))                          \
  ROW(wave_reduce_min_f32(x), -most(negated, wave_start, wave_end))                      \
  ROW(wave_reduce_max_f32(x), most(input, wave_start, wave_end))                         \
  ROW(wave_inclusive_sum_u32(u), sum(count, wave_start, i + 1))                          \
  ROW(wave_exclusive_sum_u32(u), sum(count, wave_start, i))                              \
  ROW(wave_inclusive_sum_f32(x), sum(input, wave_start, i + 1))                          \
  ROW(wave_block_reduce_sum_u32(scratch, u), sum(count, 0, threads))                     \
  ROW(wave_block_reduce_sum_f32(scratch, x), sum(input, 0, threads))                     \
  ROW(wave_block_reduce_min_f32(scratch, x), -most(negated, 0, threads))                 \
  ROW(wave_block_reduce_max_f32(scratch, x), most(input, 0, threads))                    \
  ROW(wave_block_inclusive_sum_u32(scratch, u), sum(count, 0, i + 1))                    \
  ROW(wave_block_exclusive_sum_u32(scratch, u), sum(count, 0, i))                        \
  ROW(wave_block_inclusive_sum_f32(scratch, x), sum(input, 0, i + 1))                    \
  ROW(wave_block_logsumexp(scratch, all.row, row_length), std::log(exponentials))        \
  ROW(wave_gelu(x), input(i) * (1 + std::erf(input(i) / std::sqrt(2))) / 2)              \
  ROW(wave_silu(x), input(i) / (1 + std::exp(-input(i))))                                \
  ROW(wave_softplus(x), std::log(1 + std::exp(input(i))))

struct Values {
  float row[row_length], softmax[row_length], norm[row_length];
  float of_thread[threads][18];
};

__device__ Values all;

__host__ __device__ double count(int i) { return i * 37 % 101; }
double input(int i) { return count(i) / 8 - 6; }
double negated(int i) { return -input(i); }

template <typename Term>
double sum(Term term, int start, int end) {
  return start == end ? 0 : term(start) + sum(term, start + 1, end);
}

double most(double (*term)(int), int start, int end) {
  return start == end ? -INFINITY : std::fmax(term(start), most(term, start + 1, end));
}

__global__ void call_every_export() {
  __shared__ WaveScratch scratch;
  const unsigned u = count(threadIdx.x);
  const float x = all.row[threadIdx.x];
  float* out = all.of_thread[threadIdx.x];
#define CALL(call, expected) *out++ = call;
  EACH_THREAD(CALL)
  wave_block_softmax(scratch, all.row, all.softmax, row_length);
  wave_block_rms_norm(scratch, all.row, all.norm, row_length, 0.5f);
}

int wrong = 0;

void expect(const char* call, int i, double got, double expected, double slack = 1e-6) {
  if (std::fabs(got - expected) <= 1e-5 * std::fabs(expected) + slack) return;
  if (++wrong <= 10) std::printf("%s at %d is %g, and should be %g\n", call, i, got, expected);
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  static Values got;
  for (int i = 0; i < row_length; i++) got.row[i] = input(i);
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(all), &got, sizeof got));
  call_every_export<<<1, threads>>>();
  CHECK(hipGetLastError());
  CHECK(hipMemcpyFromSymbol(&got, HIP_SYMBOL(all), sizeof got));

  const double exponentials = sum([](int i) { return std::exp(input(i)); }, 0, row_length);
  const double squares = sum([](int i) { return input(i) * input(i); }, 0, row_length);
  for (int i = 0; i < threads; i++) {
    const int wave_start = i - i % device.warpSize;
    const int wave_end = std::fmin(wave_start + device.warpSize, threads);
    const float* next = got.of_thread[i];
#define EXPECT(call, expected) expect(#call, i, *next++, expected);
    EACH_THREAD(EXPECT)
  }
  for (int i = 0; i < row_length; i++) {
    expect("wave_block_softmax", i, got.softmax[i], std::exp(input(i)) / exponentials, 0);
    expect("wave_block_rms_norm", i, got.norm[i], input(i) / std::sqrt(squares / row_length + 0.5));
  }
  std::printf("%d wrong values with waves of %d lanes\n", wrong, device.warpSize);
  return wrong != 0;
}
