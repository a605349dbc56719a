// Stands in for HIP's header in tests that need HIP's API and keywords, but none of its device functions.
// With it and -nogpuinc, a compile takes a fifth of the time. See Hip.LEAN.
#pragma once
#pragma clang system_header
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__
#endif
#include <hip/hip_runtime_api.h>

#define __managed__ __attribute__((managed))
#define HIP_SYMBOL(name) name

extern "C" __device__ __attribute__((weak)) void __cxa_pure_virtual() { __builtin_trap(); }
__device__ inline void operator delete(void*) noexcept {}
__device__ inline void operator delete(void*, size_t) noexcept {}
