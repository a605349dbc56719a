// Ends a program whose kernel has gone wrong, or has reached something that this runtime does not model.
#pragma once

#include <signal.h>

#include <cstdio>

#include "findings.h"

namespace rocm_cpu {

// Each message says which kernel, block and thread was running, and at which line.
[[noreturn]] void fail(const char* pattern, ...) __attribute__((format(printf, 1, 2)));
[[noreturn]] void fail(const std::string& what, std::vector<Note> notes);
[[noreturn]] void unsupported(const char* what);
// The file that an environment variable names, open for adding to it, or null.
std::FILE* open_report(const char* variable);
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
std::string demangled(const char* symbol);
// The same, shortened.
const char* readable(const char* symbol);
// A long name without the arguments of its templates.
std::string shortened(const std::string& name);
std::string format(const char* pattern, ...) __attribute__((format(printf, 1, 2)));

}  // namespace rocm_cpu
