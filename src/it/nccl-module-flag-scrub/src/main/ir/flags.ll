; Clang writes this flag for NVIDIA targets only, so it is planted here, with two kinds of metadata that refer to it.
target triple = "amdgcn-amd-amdhsa"

!llvm.module.flags = !{!0, !1, !3}
!nccl.scrub.test = !{!0, !3}

!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!1 = !{i32 3, !"needs-ftz", !2}
!2 = !{!"nvvm-reflect-ftz", i32 0}
!3 = !{i32 1, !"kept-flag", i32 7}
