// Registers a library's variables and kernels with HIP under the old offload driver, which leaves that to each object.
// symbols.h has one line for each symbol: KERNEL, VARIABLE or MANAGED.
using Size = decltype(sizeof 0);

#define KERNEL(id, name) extern char id asm(name);
#define VARIABLE(id, name, size, constant) extern char id asm(name);
#define MANAGED(id, name, size, alignment) extern char id asm(name), id##_value asm(name ".managed");
#include "symbols.h"
#undef KERNEL
#undef VARIABLE
#undef MANAGED

extern "C" {
int atexit(void (*function)());
void** __hipRegisterFatBinary(const void* wrapper);
void __hipUnregisterFatBinary(void** handle);
int __hipRegisterFunction(void** handle, void* host, const char*, const char* name, int, void*, void*, void*, void*,
                          void*);
void __hipRegisterVar(void** handle, void* host, const char*, const char* name, int, Size size, int constant, int);
void __hipRegisterManagedVar(void** handle, void* pointer, void* value, const char* name, Size size, unsigned align);

// The old driver defines the program's GPU binary. Up to LLVM 18 the binary has one name, and all objects share a weak
// handle for it. Later, the driver defines both under each name of this form that an object leaves undefined.
// They are hidden, or a program with no binary of its own would take that of a shared library.
__attribute__((weak, visibility("hidden"))) extern const char __hip_fatbin, __hip_fatbin_rocm_bitcode;
__attribute__((weak, visibility("hidden"))) void** __hip_gpubin_handle;
__attribute__((weak, visibility("hidden"))) extern void** __hip_gpubin_handle_rocm_bitcode;
}

namespace {

struct Wrapper {
  int magic = 0x48495046;
  int version = 1;
  const void* binary;
  const void* unused = nullptr;
  constexpr explicit Wrapper(const void* of) : binary(of) {}
};

const Wrapper early(&__hip_fatbin), late(&__hip_fatbin_rocm_bitcode);

void**& handle() { return late.binary ? __hip_gpubin_handle_rocm_bitcode : __hip_gpubin_handle; }

void unregister_binary() {
  if (handle()) __hipUnregisterFatBinary(handle());
  handle() = nullptr;
}

// The priority puts it before the program's own constructors, which may use the library.
__attribute__((constructor(101))) void register_symbols() {
  if (!early.binary && !late.binary) return;
  if (!handle()) handle() = __hipRegisterFatBinary(late.binary ? &late : &early);
  atexit(unregister_binary);

#define KERNEL(id, name) \
  __hipRegisterFunction(handle(), &id, name, name, -1, nullptr, nullptr, nullptr, nullptr, nullptr);
#define VARIABLE(id, name, size, constant) __hipRegisterVar(handle(), &id, name, name, 0, size, constant, 0);
#define MANAGED(id, name, size, alignment) __hipRegisterManagedVar(handle(), &id, &id##_value, name, size, alignment);
#include "symbols.h"
}

}  // namespace
