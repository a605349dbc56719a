// Calls every row function and activation. Each block turns one row into probabilities, in place.
#include <wave/wave.h>

extern "C" __global__ void classify(float* rows, unsigned length, float* log_partitions) {
  __shared__ WaveScratch scratch;
  float* row = rows + size_t(blockIdx.x) * length;

  wave_block_rms_norm(scratch, row, row, length, 1e-6f);
  for (unsigned i = threadIdx.x; i < length; i += blockDim.x) {
    row[i] = wave_gelu(row[i]) * wave_silu(row[i]) + wave_softplus(row[i]);
  }
  const float log_partition = wave_block_logsumexp(scratch, row, length);
  wave_block_softmax(scratch, row, row, length);
  if (threadIdx.x == 0) log_partitions[blockIdx.x] = log_partition;
}
