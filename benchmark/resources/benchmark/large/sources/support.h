#ifndef SHMEM_SUPPORT_H
#define SHMEM_SUPPORT_H

#include <hip/hip_runtime.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstdio>

#include "config.h"
#include "shmem/types.h"

#ifdef SHMEM_TRACE
#include <iostream>
#endif

#if defined(__gfx942__)
#define PAST_THE_CACHES " sc0 sc1"
#else
#define PAST_THE_CACHES " glc slc"
#endif

namespace shmem {

extern __constant__ int clockKilohertz;

__device__ unsigned flatThread();
__device__ unsigned groupSize();
__device__ bool leadsGroup();
__device__ bool leadsWave();

template <Scope S>
__device__ inline unsigned member() {
  return S == kThread ? 0 : S == kWave ? flatThread() % warpSize : flatThread();
}

template <Scope S>
__device__ inline unsigned members() {
  return S == kThread ? 1 : S == kWave ? warpSize : groupSize();
}

template <Scope S>
__device__ inline void converge() {
  if constexpr (S == kWave) __builtin_amdgcn_wave_barrier();
  if constexpr (S == kGroup) __syncthreads();
}

template <typename T>
__device__ inline void storeThrough(T* to, T value) {
  if constexpr (sizeof(T) == 8) asm volatile("flat_store_dwordx2 %0, %1" PAST_THE_CACHES : : "v"(to), "v"(value));
  if constexpr (sizeof(T) == 4) asm volatile("flat_store_dword %0, %1" PAST_THE_CACHES : : "v"(to), "v"(value));
  if constexpr (sizeof(T) == 2) asm volatile("flat_store_short %0, %1" PAST_THE_CACHES : : "v"(to), "v"(int{value}));
  if constexpr (sizeof(T) == 1) asm volatile("flat_store_byte %0, %1" PAST_THE_CACHES : : "v"(to), "v"(int{value}));
}

// Copies the whole words that are left after `done` bytes, and returns where they end.
template <typename Word>
__device__ __forceinline__ int copyWords(char* to, const char* from, int done, int bytes, int first, int step) {
  const int words = (bytes - done) / static_cast<int>(sizeof(Word));
  for (int i = first; i < words; i += step) {
    storeThrough(reinterpret_cast<Word*>(to + done) + i, reinterpret_cast<const Word*>(from + done)[i]);
  }
  return done + words * static_cast<int>(sizeof(Word));
}

template <Scope S>
__device__ __forceinline__ void copy(char* to, const char* from, int bytes) {
  const int first = member<S>();
  const int step = members<S>();
  int done = copyWords<std::uint64_t>(to, from, 0, bytes, first, step);
  done = copyWords<std::uint32_t>(to, from, done, bytes, first, step);
  done = copyWords<std::uint16_t>(to, from, done, bytes, first, step);
  if (first == 0 && done < bytes) storeThrough(to + done, from[done]);
}

}  // namespace shmem

#endif
