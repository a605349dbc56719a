#include "ending.h"

#include <cxxabi.h>
#include <signal.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "device.h"

namespace rocm_cpu {
namespace {

constexpr int failure_status = 70;

void print_place(std::FILE* out) {
  const Block* running = Block::running;
  if (!running) return;
  const Triple block = running->index, thread = running->lane->thread;
  std::fprintf(out, "Kernel %s, block (%u, %u, %u), thread (%u, %u, %u): ", readable(running->launch.kernel->name),
               block.x, block.y, block.z, thread.x, thread.y, thread.z);
}

void crashed(int number, siginfo_t* about, void*) {
  if (!Block::running) {
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  if (number == SIGFPE) fail("an integer division by zero, or one that overflows.");
  if (number == SIGILL) fail("it reached code that the compiler took to be unreachable.");
  const Region* region = Block::running->device.memory.at(about->si_addr);
  if (region && region->kind == Region::unmodelled) unsupported(region->name);
  fail("a crash at the address %p, from a bad or misaligned pointer or a stack overflow.", about->si_addr);
}

// A program that crashes would otherwise lose what it has printed.
__attribute__((constructor(101))) void flush_each_line() { std::setvbuf(stdout, nullptr, _IOLBF, 0); }

}  // namespace

const char* readable(const char* symbol) {
  if (std::strncmp(symbol, "_Z", 2) != 0) return symbol;
  // Clang adds a suffix to the name of a static kernel or variable.
  const char* demangled = abi::__cxa_demangle(strndup(symbol, std::strcspn(symbol, ".")), nullptr, nullptr, nullptr);
  return demangled ? demangled : symbol;
}

void fail(const char* format, ...) {
  std::fflush(stdout);
  print_place(stderr);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fputc('\n', stderr);
  _exit(failure_status);
}

// The plugin reads the file, since a program may end with any status by itself.
void unsupported(const char* what) {
  std::fflush(stdout);
  const char* file = std::getenv(contract::unsupported_file);
  std::FILE* opened = file ? std::fopen(file, "w") : nullptr;
  std::FILE* out = opened ? opened : stderr;
  print_place(out);
  std::fprintf(out, "The CPU runner does not model %s.\n", what);
  std::fflush(out);
  _exit(contract::unsupported_status);
}

void catch_crashes() {
  static char stack[1 << 16];
  stack_t spare{};
  spare.ss_sp = stack;
  spare.ss_size = sizeof stack;
  sigaltstack(&spare, nullptr);
  struct sigaction action{};
  action.sa_sigaction = crashed;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(number, &action, nullptr);
}

}  // namespace rocm_cpu

extern "C" void rocm_cpu_unsupported(const char* what) { rocm_cpu::unsupported(what); }
