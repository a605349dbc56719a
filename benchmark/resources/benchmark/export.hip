extern "C" __device__ float many_@N@(const float* x, int stride) {
  float sum = @SEED@.5f;
  for (int i = 0; i < @STEPS@; ++i) sum = sum * x[i * stride] + @FUNCTION@(x[i] + @N@.f);
  for (int step = 32; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  return sum;
}
