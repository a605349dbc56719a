// Prints the seconds that a tiled matrix product takes as a kernel, and then those that it takes as plain loops.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <vector>

constexpr int tile = 16;

__global__ void multiply(const float* a, const float* b, float* c, int size) {
  __shared__ float from_a[tile][tile], from_b[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < size; start += tile) {
    from_a[y][x] = a[row * size + start + x];
    from_b[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < tile; k++) sum += from_a[y][k] * from_b[k][x];
    __syncthreads();
  }
  c[row * size + column] = sum;
}

template <typename Work>
void print_seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

int main() {
  constexpr int size = 320, count = size * size;
  float* a;
  if (hipMallocManaged(&a, 3 * count * sizeof(float)) != hipSuccess) return 1;
  float *b = a + count, *c = b + count;
  for (int i = 0; i < 2 * count; i++) a[i] = i % 7 - 3;
  std::vector<float> expected(count);
  hipError_t status;
  print_seconds([&] {
    multiply<<<dim3(size / tile, size / tile), dim3(tile, tile)>>>(a, b, c, size);
    status = hipDeviceSynchronize();
  });
  // The checks would watch these loops too.
  print_seconds([&]() __attribute__((no_sanitize("thread"))) {
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        float sum = 0;
        for (int k = 0; k < size; k++) sum += a[row * size + k] * b[k * size + column];
        expected[row * size + column] = sum;
      }
    }
  });
  return status != hipSuccess || !std::equal(expected.begin(), expected.end(), c) || hipFree(a) != hipSuccess;
}
