#include "ending.h"

#include <cxxabi.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

#include "machine.h"

namespace rocm_cpu {
namespace {

constexpr int failure_status = 70;
pid_t first_process;

std::string format_list(const char* pattern, va_list arguments) {
  char* start;
  if (vasprintf(&start, pattern, arguments) < 0) return pattern;
  const std::string text = start;
  std::free(start);
  return text;
}

[[noreturn]] void end_with(const Finding& failure) {
  std::fprintf(stderr, "%s\n", report_end(failure).c_str());
  _exit(failure_status);
}

void crashed(int number, siginfo_t* about, void*) {
  if (!Block::running) {
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  const Region* region = number == SIGSEGV ? Block::running->machine.memory.at(about->si_addr) : nullptr;
  if (region && region->kind == Region::unmodelled) unsupported(region->name);
  Finding crash{
      contract::failure,
      number == SIGFPE ? "an integer division by zero, or one that overflows."
      : number == SIGILL
          ? "it reached code that the compiler took to be unreachable."
          : format("a crash at the address %p, from a bad or misaligned pointer or a stack overflow.", about->si_addr)};
  crash.is_crash = true;
  end_with(crash);
}

// A program that crashes would otherwise lose what it has printed.
__attribute__((constructor(101))) void begin() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  first_process = getpid();
  // This comes after the program's static destructors.
  on_exit(
      [](int status, void*) {
        if (getpid() != first_process) return;
        const Machine::Visit visit;
        Machine::only().tell(&Observer::program_ends, status);
        close_findings();
      },
      nullptr);
}

}  // namespace

const char* readable(const char* symbol) {
  return std::strncmp(symbol, "_Z", 2) ? symbol : strdup(shortened(demangled(symbol)).c_str());
}

std::string demangled(const char* symbol) {
  if (std::strncmp(symbol, "_Z", 2) != 0) return symbol;
  // Clang adds a suffix to the name of a static kernel or variable.
  std::string name(symbol, std::strcspn(symbol, "."));
  // Before GCC 13, the demangler knows _Float16 only as half.
  for (size_t at; (at = name.find("DF16_")) != std::string::npos;) name.replace(at, std::strlen("DF16_"), "Dh");
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  return text ? text.get() : symbol;
}

std::string shortened(const std::string& name) {
  constexpr size_t longest = 80;
  if (name.size() <= longest) return name;
  std::string kept;
  int depth = 0;
  for (char letter : name) {
    depth -= letter == '>' && depth > 0;
    if (depth == 0) kept += letter;
    if (letter == '<' && depth++ == 0) kept += "...";
  }
  const size_t parameters = kept.find('(', kept.find('>'));
  return kept.size() > longest && parameters != std::string::npos ? kept.substr(0, parameters) + "(...)" : kept;
}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const std::string text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

std::FILE* open_report(const char* variable) {
  const char* name = std::getenv(variable);
  return name ? std::fopen(name, "ae") : nullptr;
}

void fail(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  fail(format_list(pattern, arguments), {});
}

void fail(const std::string& what, std::vector<Note> notes) { end_with({contract::failure, what, std::move(notes)}); }

// The plugin reads the file, since a program may end with any status by itself.
void unsupported(const char* what) {
  std::string text = report_end({contract::unsupported, format("The CPU runner does not model %s.", what)});
  std::replace(text.begin(), text.end(), '\n', '\v');
  std::FILE* file = open_report(contract::unsupported_file);
  // A death test keeps its child's standard error to itself.
  for (std::FILE* out : {file ? file : stderr, getpid() == first_process ? nullptr : stdout}) {
    if (!out) continue;
    std::fprintf(out, "%s\n", text.c_str());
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
