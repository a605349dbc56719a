// HIP's API, the ways to pass arguments, and printf.
#include <hip/hip_ext.h>
#include <hip/hip_fp16.h>

#include <cstring>

#include "check.h"

struct Mixed {
  char letter;
  double real;
  int numbers[9];
};

struct Shape {
  __device__ virtual int corners() const { return 3; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__device__ int counter = 5;
__constant__ float weights[2];
static __device__ int hidden;
__managed__ int everywhere = 7;

template <typename T>
static __global__ void add(T* sum, Mixed mixed, bool flag, short little, float4 vector, __half half) {
  const Shape triangle;
  const Square square;
  const Shape* volatile shape = flag ? &square : &triangle;
  *sum = mixed.letter + mixed.real + mixed.numbers[8] + shape->corners() + little + vector.w + __half2float(half * half);
  *sum += weights[1] + counter++ + everywhere++;
  hidden = 42;
}

__global__ __launch_bounds__(64) void print(const char* text) {
  const unsigned i = threadIdx.x;
  if (i < 2) printf("%u: %s %5.2f %-*d|%lld %c %#x 100%%\n", i, text, 1.5, 4, -7, 1ll << 40, 'c', 255);
}

__global__ void convert(long* out, float huge) {
  out[0] = __float2int_rz(huge);
  out[1] = __float2uint_rz(-huge);
  out[2] = __float2int_rn(huge * huge * 0);
  using Pair = _Float16 __attribute__((ext_vector_type(2)));
  Pair* pair = reinterpret_cast<Pair*>(out + 3);
  *pair = Pair{1, 2};
#ifdef __gfx90a__
  __builtin_amdgcn_global_atomic_fadd_v2f16((Pair __attribute__((address_space(1)))*)pair, Pair{2, 4});
#else
  *pair += Pair{2, 4};
#endif
  __syncthreads();
  out[3] = pair->x * pair->y;
}

__global__ void never_reached(int* out) {
  if (*out == 12345) {
    asm volatile("v_ffbh_u32 %0, 1" : "=v"(*out));
    *out += __builtin_amdgcn_s_getreg(1) ;
  }
}

int main(int count, char**) {
  hipStream_t stream;
  hipEvent_t start, stop;
  HIP(hipStreamCreate(&stream));
  HIP(hipEventCreate(&start));
  HIP(hipEventCreate(&stop));
  double *sum, got;
  const float weight = 100;
  HIP(hipMalloc(&sum, sizeof *sum));
  HIP(hipMemcpyToSymbolAsync(HIP_SYMBOL(weights), &weight, 4, 4, hipMemcpyHostToDevice, stream));
  HIP(hipEventRecord(start, stream));
  hipLaunchKernelGGL(add<double>, 1, 1, 0, stream, sum, Mixed{1, 0.5, {0, 0, 0, 0, 0, 0, 0, 0, 20}}, true, short(-3),
                     make_float4(0, 0, 0, 1000), __float2half(1.5f));
  HIP(hipEventRecord(stop, stream));
  HIP(hipMemcpyAsync(&got, sum, sizeof got, hipMemcpyDeviceToHost, stream));
  HIP(hipStreamSynchronize(stream));
  REQUIRE(got == 1 + 0.5 + 20 + 4 - 3 + 1000 + 2.25 + 100 + 5 + 7);
  int values[2];
  float time;
  HIP(hipMemcpyFromSymbol(values, HIP_SYMBOL(counter), 4));
  HIP(hipMemcpyFromSymbol(values + 1, HIP_SYMBOL(hidden), 4));
  HIP(hipEventElapsedTime(&time, start, stop));
  REQUIRE(values[0] == 6 && values[1] == 42 && everywhere == 8 && time > 0);

  REQUIRE(hipMemcpy(values, sum, 9, hipMemcpyDeviceToHost) == hipErrorInvalidValue);
  REQUIRE(hipMemcpyFromSymbol(values, HIP_SYMBOL(counter), 8) == hipErrorInvalidValue);
  REQUIRE(hipFree(values) == hipErrorInvalidValue && hipSetDevice(1) == hipErrorInvalidDevice);
  never_reached<<<1, 1025>>>(nullptr);
  REQUIRE(hipGetLastError() == hipErrorInvalidConfiguration && hipGetLastError() == hipSuccess);
  print<<<1, 65>>>(nullptr);
  REQUIRE(std::strcmp(hipGetErrorName(hipGetLastError()), "hipErrorLaunchFailure") == 0);

  long* out = managed<long>(4);
  hipExtLaunchKernelGGL(convert, 1, 1, 0, stream, start, stop, 0, out, 1e20f);
  EXPECT_EACH(out, 4, i == 0 ? INT32_MAX : i == 3 ? 18 : 0);
  HIP(hipMemset2D(out, 16, 0, 8, 2));
  EXPECT_EACH(out, 4, i == 3 ? 18 : 0);
  HIP(hipOccupancyMaxPotentialBlockSize(values, values + 1, print, 0, 0));
  REQUIRE(values[0] >= 32 * 16 && values[1] == 64);
#if HIP_VERSION_MAJOR >= 6
  hipPointerAttribute_t about;
  REQUIRE(hipPointerGetAttributes(&about, sum) == hipSuccess && about.type == hipMemoryTypeDevice);
  REQUIRE(hipPointerGetAttributes(&about, out + 1) == hipSuccess && about.isManaged);
  REQUIRE(hipPointerGetAttributes(&about, values) == hipSuccess && about.type == hipMemoryTypeUnregistered);
#endif

  never_reached<<<1, 1>>>(managed<int>(1));
  if (count > 1) HIP(hipModuleUnload(nullptr));
  print<<<1, 64>>>(std::strcpy(managed<char>(80), "a text that is too long for one packet of fifty-six bytes"));
  HIP(hipDeviceSynchronize());
  HIP(hipFree(sum));
  hipDeviceProp_t device;
  HIP(hipGetDeviceProperties(&device, 0));
  std::printf("%s has waves of %d\n", device.gcnArchName, device.warpSize);
}
