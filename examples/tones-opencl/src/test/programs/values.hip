#include <hip/hip_runtime.h>
#include <tones.h>

#include <cmath>
#include <cstdio>

constexpr int kCount = 64;

__managed__ float developed[kCount];

__global__ void run() { developed[threadIdx.x] = tones_srgb(tones_expose(threadIdx.x / 32.0f, 1)); }

int main() {
  run<<<1, kCount>>>();
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  int wrong = 0;
  for (int i = 0; i < kCount; i++) {
    double exposed = 1 - std::exp(-2 * i / 32.0);
    double wanted = exposed <= 0.0031308 ? 12.92 * exposed : 1.055 * std::pow(exposed, 1 / 2.4) - 0.055;
    wrong += !(std::fabs(developed[i] - wanted) < 1e-5);
  }
  std::printf("%d wrong values\n", wrong);
  return wrong != 0;
}
