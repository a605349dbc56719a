#include <lanes.h>
#include <stdbool.h>

// The program that links the library defines this, so one file serves both wave sizes.
extern const __attribute__((address_space(4))) bool __oclc_wavefrontsize64;

int lanes_count(void) { return __oclc_wavefrontsize64 ? 64 : 32; }

int lanes_self(void) {
  unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return (int)(__oclc_wavefrontsize64 ? __builtin_amdgcn_mbcnt_hi(~0u, low) : low);
}

int lanes_read(int value, int lane) { return __builtin_amdgcn_ds_bpermute(lane * 4, value); }
