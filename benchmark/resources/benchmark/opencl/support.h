#pragma OPENCL EXTENSION cl_khr_fp64 : enable

extern const __constant bool __oclc_finite_only_opt;
extern const __constant int __oclc_ISA_version;

#define ROUND(x) _Generic((x), float: __builtin_rintf, double: __builtin_rint)(x)
#define SCALE(x, n) _Generic((x), float: __builtin_ldexpf, double: __builtin_ldexp)(x, n)
#define FUSED(a, b, c) _Generic((a), float: __builtin_fmaf, double: __builtin_fma)(a, b, c)
#define STEP(a, b, c) (__oclc_ISA_version >= 9000 ? FUSED(a, b, c) : (a) * (b) + (c))
