// The device's math library against the host's long double. The bounds, in units in the last place, are those of OCML.md.
#include <hip/hip_fp16.h>

#include <cmath>
#include <limits>

#include "check.h"

constexpr int count = 1024;

template <typename T, typename Function>
__global__ void apply(T* values, Function function) {
  values[threadIdx.x] = function(values[threadIdx.x]);
}

// Arguments of both signs, whose sizes go from 2^-20 to 2^largest, and the special values.
template <typename T>
T argument(int i, int largest) {
  const T special[] = {0, 1, INFINITY, NAN, std::numeric_limits<T>::denorm_min()};
  return (i % 2 ? -1 : 1) * (i < 10 ? special[i / 2] : T(std::exp2(-20 + (largest + 20.0L) * i / count)));
}

template <typename T, typename Device, typename Host>
void compare(const char* name, double bound, int largest, Device device, Host host) {
  T* values = managed<T>(count);
  for (int i = 0; i < count; i++) values[i] = argument<T>(i, largest);
  apply<<<1, count>>>(values, device);
  HIP(hipDeviceSynchronize());
  for (int i = 0; i < count; i++) {
    const long double exact = host(static_cast<long double>(argument<T>(i, largest)));
    const T rounded = exact, size = std::fabs(rounded);
    const bool near = std::fabs(values[i] - exact) <= bound * (long double)(std::nextafter(size, T(INFINITY)) - size);
    if (values[i] == rounded || near || (std::isnan(exact) && std::isnan(values[i]))) continue;
    std::printf("%s(%a) is %a, not %a\n", name, double(argument<T>(i, largest)), double(values[i]), double(rounded));
    std::exit(1);
  }
}

#define COMPARE(name, bound, largest, ...)                                                                     \
  compare<float>(                                                                                              \
      #name "f", bound, std::min(largest, 127), [] __device__(float x) { return name##f(x, ##__VA_ARGS__); }, \
      [](long double x) { return name##l(x, ##__VA_ARGS__); });                                                \
  compare<double>(                                                                                             \
      #name, bound, largest, [] __device__(double x) { return name(x, ##__VA_ARGS__); },                       \
      [](long double x) { return name##l(x, ##__VA_ARGS__); })

int main() {
  COMPARE(sin, 4, 1023);
  COMPARE(cos, 4, 40);
  COMPARE(tan, 5, 40);
  COMPARE(asin, 4, 1);
  COMPARE(atan2, 6, 40, 3.0);
  COMPARE(tanh, 5, 6);
  COMPARE(exp, 3, 10);
  COMPARE(expm1, 3, 10);
  COMPARE(log, 3, 1023);
  COMPARE(log1p, 2, 40);
  COMPARE(pow, 16, 40, 2.5);
  COMPARE(sqrt, 3, 1023);
  COMPARE(cbrt, 2, 1023);
  COMPARE(hypot, 4, 1023, 3.0);
  COMPARE(erfc, 16, 5);
  COMPARE(fmod, 0, 60, 3.0);
  COMPARE(rint, 0, 60);
  compare<float>(
      "rsqrtf", 2, 127, [] __device__(float x) { return rsqrtf(x); }, [](long double x) { return 1 / sqrtl(x); });
  compare<float>(
      "half", 0, 9, [] __device__(float x) { return __half2float(__float2half(x) * __float2half(x)); },
      [](long double x) { return (long double)float(_Float16(float(_Float16(float(x))) * float(_Float16(float(x))))); });
}
