// Links a kernel with a library as the manual shows. Takes the header, the library and the file to write.
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "manual.h"

static std::string read(const char* file) {
  std::ifstream in(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

int main(int, char** files) {
  const char* kernel = R"(
    #include <wave/wave.h>
    extern "C" __global__ void sum(unsigned* x) { x[threadIdx.x] = wave_reduce_sum_u32(x[threadIdx.x]); })";
  std::ofstream(files[3], std::ios::binary) << link_kernel(kernel, read(files[1]), read(files[2]), std::getenv("GPU"));
}
