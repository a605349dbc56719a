// Stands in for HIP's runtime, and prints what a program registers, copies and launches.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

namespace {

struct Wrapper {
  int magic, version;
  const char* binary;
};

struct Dim3 {
  unsigned x, y, z;
};

std::map<const void*, std::string>& names() {
  static std::map<const void*, std::string> all;
  return all;
}

void add(const char* kind, const char* binary, const void* host, const char* name, size_t size) {
  const bool is_bundle = std::strncmp(binary, "__CLANG_OFFLOAD_BUNDLE__", 24) == 0;
  std::printf("%s %s of %zu bytes in %s\n", kind, name, size, is_bundle ? "a bundle" : "something else");
  names()[host] = name;
}

}  // namespace

extern "C" {

const char* __hipRegisterFatBinary(const Wrapper* wrapper) {
  std::puts("binary");
  return wrapper->binary;
}

void __hipUnregisterFatBinary(const char*) { std::puts("unregistered"); }

void __hipRegisterFunction(const char* binary, const void* host, const char* name) {
  add("kernel", binary, host, name, 0);
}

void __hipRegisterVar(const char* binary, const void* host, const char* name, const char*, int, size_t size) {
  add("variable", binary, host, name, size);
}

void __hipRegisterManagedVar(const char* binary, void** host, const void* value, const char* name, size_t size) {
  *host = std::memcpy(std::malloc(size), value, size);
  add("managed", binary, host, name, size);
}

int __hipPushCallConfiguration() { return 0; }

int __hipPopCallConfiguration() { return 0; }

int hipMemcpyToSymbol(const void* host) { return std::printf("copy to %s\n", names()[host].c_str()) < 0; }

int hipLaunchKernel(const void* host, Dim3, Dim3, void** arguments) {
  return std::printf("launch %s with %g\n", names()[host].c_str(), *static_cast<double*>(arguments[0])) < 0;
}
}
