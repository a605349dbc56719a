// Ends a program whose kernel has gone wrong, or has reached something that this runtime does not model.
#pragma once

#include <signal.h>

namespace rocm_cpu {

// Each message says which kernel, block and thread was running.
[[noreturn]] void fail(const char* format, ...) __attribute__((format(printf, 1, 2)));
[[noreturn]] void unsupported(const char* what);
// Reports something that a GPU would run, but that the program should not count on.
void hazard(const char* format, ...) __attribute__((format(printf, 1, 2)));
// Tells the plugin that a kernel has run.
void note_launch();

// While one exists, a crash in a kernel is a failure with a message. The program keeps its own handlers for the rest.
class Crashes {
 public:
  Crashes();
  ~Crashes();

 private:
  static constexpr int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  struct sigaction actions_[4];
  stack_t stack_;
};

// A kernel's or variable's name as the source has it.
const char* readable(const char* symbol);

}  // namespace rocm_cpu
