// Links a kernel with a library as the manual shows. Takes the kernel, its header, the library and the file to write.
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "manual.h"

static std::string read(const char* file) {
  std::ifstream in(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

int main(int, char** files) {
  std::ofstream(files[4], std::ios::binary)
      << link_kernel(read(files[1]).c_str(), read(files[2]), read(files[3]), std::getenv("GPU"));
}
