#include "fiber.h"

#include <sys/mman.h>

#include "ending.h"

// swapcontext would make a system call each time, which costs ten times as much as this.
asm(R"(
  .pushsection .text
  .globl rocm_cpu_switch
rocm_cpu_switch:
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
  ret
  .popsection
)");

namespace rocm_cpu {

void* Stacks::start(unsigned number, void (*function)()) {
  // A pointer to private memory has 32 bits on the GPU, and optimized code may rely on that.
  if (!stacks_) {
    stacks_ = static_cast<char*>(
        mmap(nullptr, contract::most_threads * stack_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0));
  }
  for (; usable_ <= number; usable_++) {
    if (stacks_ == MAP_FAILED ||
        mprotect(stacks_ + usable_ * stack_size + guard_size, stack_size - guard_size, PROT_READ | PROT_WRITE)) {
      fail("There is no memory for the threads' stacks. Raise the limit on virtual memory.");
    }
  }
  // The tops are staggered, so that they do not all fall on the same lines of the CPU's cache.
  void** top = reinterpret_cast<void**>(stacks_ + (number + 1) * stack_size - number % 64 * 320);
  top[-1] = nullptr;
  top[-2] = reinterpret_cast<void*>(function);
  constexpr int saved_registers = 6;
  return top - 2 - saved_registers;
}

bool Stacks::is_own(const void* address) const {
  const auto stack_of = [this](const void* place) { return (uintptr_t(place) - uintptr_t(stacks_)) / stack_size; };
  return stack_of(address) == stack_of(__builtin_frame_address(0));
}

}  // namespace rocm_cpu
