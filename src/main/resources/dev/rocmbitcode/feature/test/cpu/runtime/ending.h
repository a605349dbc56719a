// Ends a program whose kernel has gone wrong, or has reached something that this runtime does not model.
#pragma once

namespace rocm_cpu {

// Each message says which kernel, block and thread was running.
[[noreturn]] void fail(const char* format, ...) __attribute__((format(printf, 1, 2)));
[[noreturn]] void unsupported(const char* what);
void catch_crashes();
// A kernel's or variable's name as the source has it.
const char* readable(const char* symbol);

}  // namespace rocm_cpu
