// Inline assembly, and loads and stores through a buffer's descriptor.
#include "check.h"

#if defined(__gfx942__) || defined(__gfx950__)
#define UNCACHED "sc0 sc1"
#define RETURNS "sc0"
#else
#define UNCACHED "glc slc"
#define RETURNS "glc"
#endif

using Four = unsigned __attribute__((ext_vector_type(4)));
using Pair = float __attribute__((ext_vector_type(2)));

__global__ void accesses(int* values, int* out) {
  __shared__ int shared[64];
  const int i = threadIdx.x;
  int signed_byte, old, neighbour;
  Four four;
  asm volatile("global_load_sbyte %0 %2 off " UNCACHED
               "\n global_load_dwordx4 %1, %3, off offset:4 ; a comment\n"
               "s_waitcnt vmcnt(0)"
               : "=&v"(signed_byte), "=&v"(four)
               : "v"(values + i), "v"(values)
               : "memory");
  asm volatile("global_atomic_add %0, %1, %2, off " RETURNS "\n s_waitcnt vmcnt(0)"
               : "=v"(old)
               : "v"(out), "v"(2)
               : "memory");
  const auto place = [&](int index) { return unsigned(uintptr_t(shared + index)); };
  asm volatile("ds_write_b32 %1, %2\n s_waitcnt lgkmcnt(0)\n s_barrier\n ds_read_b32 %0, %3\n s_waitcnt lgkmcnt(0)"
               : "=v"(neighbour)
               : "v"(place(i)), "v"(signed_byte), "v"(place(63 - i))
               : "memory");
  asm volatile("flat_store_dword %0 %1 " UNCACHED : : "v"(out + 1 + i), "v"(neighbour + four.w + (old & 1)) : "memory");
}

__global__ void arithmetic(float* out, float x) {
  float sum = x;
  int lane, shifted = -1, ones;
  uint64_t before, after;
  asm volatile("s_memrealtime %0\n s_waitcnt lgkmcnt(0)" : "=s"(before));
  asm("v_add_f32_e32 %0, 0.5, %0\n v_fma_f32 %0, -%0, -|%1|, 1.0" : "+v"(sum) : "v"(-x));
  asm("v_mbcnt_lo_u32_b32 %0, -1, 0\n v_mbcnt_hi_u32_b32 %0, -1, %0" : "=v"(lane));
  asm volatile("v_add_u32_dpp %0, %1, %1 row_shr:1 row_mask:0xf bank_mask:0xf" : "+v"(shifted) : "v"(lane));
  asm volatile("s_bcnt1_i32_b64 %0, exec" : "=s"(ones));
  Pair pair{x, 1};
  asm("v_pk_add_f32 %0, %0, %0" : "+v"(pair));
  asm volatile("s_sleep 1\n s_memrealtime %0\n s_waitcnt lgkmcnt(0)" : "=s"(after));
  out[threadIdx.x] = sum + shifted + ones + pair.x * pair.y + (after > before);
}

__global__ void whereabouts(int* out) {
  unsigned id, die = 0;
  asm volatile("s_getreg_b32 %0, hwreg(HW_REG_HW_ID, 8, 8)" : "=s"(id));
#if defined(__gfx942__) || defined(__gfx950__)
  asm volatile("s_getreg_b32 %0, hwreg(HW_REG_XCC_ID)" : "=s"(die));
#endif
  atomicAdd(out + (die << 8 | id), 1);
}

__device__ Four load_four(Four, int, int, int) __asm("llvm.amdgcn.raw.buffer.load.v4i32");
__device__ void store_four(Four, Four, int, int, int) __asm("llvm.amdgcn.raw.buffer.store.v4i32");
__device__ int add_to(int, Four, int, int, int) __asm("llvm.amdgcn.raw.buffer.atomic.add.i32");

__device__ Four describe(const void* start, unsigned size) {
  return {unsigned(uintptr_t(start)), unsigned(uintptr_t(start) >> 32), size, 0x20000};
}

__global__ void buffers(int* from, int* to, unsigned read, unsigned written) {
  const int offset = 16 * threadIdx.x;
  store_four(load_four(describe(from, read), offset, 0, 0) + 1, describe(to, written), offset, 0, 0);
  add_to(100, describe(to, 4), offset, 0, 0);
#if __clang_major__ >= 19
  const auto buffer = __builtin_amdgcn_make_buffer_rsrc(to, 0, 8, 0x20000);
  __builtin_amdgcn_raw_buffer_store_b32(__builtin_amdgcn_raw_buffer_load_b32(buffer, 0, 0, 0) - 100, buffer, offset, 0,
                                        0);
#else
  add_to(-100, describe(to, 4), offset, 0, 0);
#endif
}

int main() {
  int *values = managed<int>(64), *out = managed<int>(2048);
  for (int i = 0; i < 64; i++) values[i] = 100 + i;
  accesses<<<1, 64>>>(values + mistake("address"), out);
  EXPECT_EACH(out, 65, i ? int8_t(164 - i) + 104 : 128);

  float* reals = managed<float>(64);
  arithmetic<<<1, 48>>>(reals, 3);
  EXPECT_EACH(reals, 48, 11.5 + (i % 16 ? 2 * i - 1 : -1) + 48 + 12 + 1);

  hipDeviceProp_t device;
  HIP(hipGetDeviceProperties(&device, 0));
  HIP(hipMemset(out, 0, 2048 * sizeof(int)));
  whereabouts<<<2 * device.multiProcessorCount, 1>>>(out);
  EXPECT_EACH(out, 2048, out[i] ? 2 : 0);

  // Both buffers end within a lane's four words.
  HIP(hipMemset(out, 0, 2048 * sizeof(int)));
  buffers<<<1, 64>>>(values, out, mistake("bounds") ? 1024 : 4 * 62, 4 * 70);
  EXPECT_EACH(out, 256, i < 62 ? 101 + i : i < 70);
}
