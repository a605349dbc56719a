#include "ending.h"

#include <cxxabi.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "machine.h"

namespace rocm_cpu {
namespace {

constexpr int failure_status = 70;
pid_t first_process;

void print_place(std::FILE* out) {
  const Block* running = Block::running;
  if (!running) return;
  const Triple block = running->index, thread = Block::lane().thread;
  std::fprintf(out, "Kernel %s, block (%u, %u, %u), thread (%u, %u, %u): ", readable(running->launch.call.kernel->name),
               block.x, block.y, block.z, thread.x, thread.y, thread.z);
}

void print(std::FILE* out, const char* format, va_list arguments) {
  std::fflush(stdout);
  print_place(out);
  std::vfprintf(out, format, arguments);
  std::fputc('\n', out);
}

// The file that an environment variable names, or null.
std::FILE* open_report(const char* variable) {
  const char* name = std::getenv(variable);
  return name ? std::fopen(name, "ae") : nullptr;
}

void crashed(int number, siginfo_t* about, void*) {
  if (!Block::running) {
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  if (number == SIGFPE) fail("an integer division by zero, or one that overflows.");
  if (number == SIGILL) fail("it reached code that the compiler took to be unreachable.");
  const Region* region = Block::running->machine.memory.at(about->si_addr);
  if (region && region->kind == Region::unmodelled) unsupported(region->name);
  fail("a crash at the address %p, from a bad or misaligned pointer or a stack overflow.", about->si_addr);
}

// A program that crashes would otherwise lose what it has printed.
__attribute__((constructor(101))) void begin() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  first_process = getpid();
}

}  // namespace

const char* readable(const char* symbol) {
  if (std::strncmp(symbol, "_Z", 2) != 0) return symbol;
  // Clang adds a suffix to the name of a static kernel or variable.
  std::string name(symbol, std::strcspn(symbol, "."));
  // Before GCC 13, the demangler knows _Float16 only as half.
  for (size_t at; (at = name.find("DF16_")) != std::string::npos;) name.replace(at, std::strlen("DF16_"), "Dh");
  const char* demangled = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr);
  return demangled ? demangled : symbol;
}

void fail(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print(stderr, format, arguments);
  _exit(failure_status);
}

void hazard(const char* format, ...) {
  std::FILE* file = open_report(contract::hazards_file);
  va_list arguments;
  va_start(arguments, format);
  print(file ? file : stderr, format, arguments);
  va_end(arguments);
  if (file) std::fclose(file);
}

// The plugin reads the file, since a program may end with any status by itself.
void unsupported(const char* what) {
  std::fflush(stdout);
  std::FILE* file = open_report(contract::unsupported_file);
  // A death test keeps its child's standard error to itself.
  for (std::FILE* out : {file ? file : stderr, getpid() == first_process ? nullptr : stdout}) {
    if (!out) continue;
    print_place(out);
    std::fprintf(out, "The CPU runner does not model %s.\n", what);
    std::fflush(out);
  }
  _exit(contract::unsupported_status);
}

void note_launch() { [[maybe_unused]] static const std::FILE* file = open_report(contract::launched_file); }

Crashes::Crashes() {
  static char spare[1 << 16];
  const stack_t stack{spare, 0, sizeof spare};
  sigaltstack(&stack, &stack_);
  struct sigaction action{};
  action.sa_sigaction = crashed;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (size_t i = 0; i < std::size(numbers); i++) sigaction(numbers[i], &action, &actions_[i]);
}

Crashes::~Crashes() {
  for (size_t i = 0; i < std::size(numbers); i++) sigaction(numbers[i], &actions_[i], nullptr);
  sigaltstack(&stack_, nullptr);
}

}  // namespace rocm_cpu

extern "C" void rocm_cpu_unsupported(const char* what) { rocm_cpu::unsupported(what); }

extern "C" void rocm_cpu_trap(const char* why) { rocm_cpu::fail("%s", why); }
