target triple = "amdgcn-amd-amdhsa"

define protected float @quick_twice(float %x) {
  %sum = fadd float %x, %x
  ret float %sum
}
