#include "fiber.h"

#include <sys/mman.h>

#include "ending.h"

// It ends with a jump, since the CPU would expect a return to go to the lane that has just stopped. It also
// fetches the stack of the lane after the next.
asm(R"(
  .pushsection .text
  .globl rocm_cpu_meet
  .p2align 6
rocm_cpu_meet:
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov rocm_cpu_running(%rip), %rax
  mov %rsp, (%rax)
  mov %edi, 16(%rax)
  mov 8(%rax), %rax
  mov %rax, rocm_cpu_running(%rip)
  mov (%rax), %rsp
  mov 8(%rax), %rax
  mov (%rax), %rax
  prefetcht0 (%rax)
  prefetcht0 64(%rax)
  .irp register, r15, r14, r13, r12, rbx, rbp, rax
  pop %\register
  .endr
  jmp *%rax
  .popsection
)");

namespace rocm_cpu {

static_assert(offsetof(Lane, stack_pointer) == 0 && offsetof(Lane, next) == 8 && offsetof(Lane, site) == 16);

// A pointer to private memory has 32 bits on the GPU.
Stacks::Stacks()
    : stacks_(static_cast<char*>(mmap(nullptr, contract::most_threads * stack_size, PROT_NONE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0))) {}

void Stacks::prepare(unsigned count) {
  for (; usable_ < count; usable_++) {
    if (stacks_ == MAP_FAILED ||
        mprotect(stacks_ + usable_ * stack_size + guard_size, stack_size - guard_size, PROT_READ | PROT_WRITE)) {
      fail("There is no memory for the threads' stacks. Raise the limit on virtual memory.");
    }
  }
}

}  // namespace rocm_cpu
