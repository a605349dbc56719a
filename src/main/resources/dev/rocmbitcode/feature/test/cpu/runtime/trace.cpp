#include "trace.h"

#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>
#include <unwind.h>

#include <cstdio>
#include <map>

#include "ending.h"
#include "module.h"

namespace rocm_cpu {
namespace {

// A function's name with its namespaces, and without its type.
std::string qualified_name(const std::string& symbol) {
  const std::string name = demangled(symbol.c_str() + (symbol.rfind("device.", 0) ? 0 : std::strlen("device.")));
  size_t end = name.rfind(')'), start = end;
  if (end == std::string::npos) return name;
  int depth = 0;
  for (end = 0; start > 0 && (depth || name[start] != ' '); start--) {
    depth += name[start] == ')' || name[start] == '>' ? 1 : name[start] == '(' || name[start] == '<' ? -1 : 0;
    if (!depth && !end) end = start;
  }
  start += name[start] == ' ';
  return shortened(name.substr(start, end - start));
}

// It ends when the program does. A child of the program starts its own.
class Symbolizer {
 public:
  static Symbolizer& only() {
    static Symbolizer* symbolizer;
    return *(symbolizer && symbolizer->owner_ == getpid() ? symbolizer : symbolizer = new Symbolizer);
  }

  bool is_missing() const { return !answers_; }

  // The function at an address, and then each that it was inlined into.
  const std::vector<Frame>& frames(Code code) {
    const auto [entry, is_new] = known_.try_emplace(code);
    const std::string question = format("%#x\n", code - 1);
    if (is_new && code && answers_ && send(fileno(answers_), question.data(), question.size(), MSG_NOSIGNAL) > 0) {
      for (std::string function; !(function = line()).empty();) {
        const std::string place = line();
        entry->second.push_back({qualified_name(function), place.substr(0, place.rfind(':')), 0});
      }
    }
    if (entry->second.empty()) entry->second.push_back({"", ":0", 0});
    return entry->second;
  }

 private:
  const pid_t owner_ = getpid();
  std::FILE* answers_ = nullptr;
  std::map<Code, std::vector<Frame>> known_;

  Symbolizer() {
    const char* named = std::getenv(contract::symbolizer);
    const std::string program = format("--obj=/proc/%d/exe", owner_);
    const char* words[] = {named ? named : "llvm-symbolizer", "--no-demangle", program.c_str(), nullptr};
    char* no_variables[] = {nullptr};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", 1, 0);
    if (!posix_spawnp(nullptr, words[0], &actions, nullptr, const_cast<char**>(words), no_variables)) {
      answers_ = fdopen(ends[0], "r");
    }
    close(ends[1]);
  }

  std::string line() {
    std::string text;
    for (int letter; (letter = std::fgetc(answers_)) != EOF && letter != '\n';) text += char(letter);
    return text;
  }
};

// The path as it reads without "." and "folder/..".
std::string normal(std::string path) {
  while (path.rfind("./", 0) == 0) path.erase(0, 2);
  for (size_t up = 0; (up = path.find("/../", up + 1)) != std::string::npos;) {
    const size_t folder = path.rfind('/', up - 1) + 1;
    if (path.compare(folder, 2, "..") != 0) path.erase(folder, up + 4 - folder), up = 0;
  }
  return path;
}

// The runtime's own code has no lines, and at most the name of a file.
bool is_the_users(const std::string& line) {
  for (const char* folder : {"/include/hip/", "/include/__clang_", "/include/c++/", "/include/cuda_wrappers/"}) {
    if (line.find(folder) != std::string::npos) return false;
  }
  return line.find('/') != std::string::npos || line.substr(line.rfind(':') + 1) != "0";
}

}  // namespace

__attribute__((noinline)) Trace Trace::here() {
  struct Walk {
    Trace trace;
    int depth = -1;  // The first frame is this function's.
  } walk;
  const auto visit = [](_Unwind_Context* context, void* state) {
    auto& [trace, depth] = *static_cast<Walk*>(state);
    int interrupted = 0;
    const uintptr_t code = _Unwind_GetIPInfo(context, &interrupted);
    if (depth >= 0 && code <= UINT32_MAX) trace.calls[depth] = code + interrupted;
    return ++depth < int(trace.calls.size()) ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(visit, &walk);
  return walk.trace;
}

std::vector<Frame> Trace::frames() const {
  std::vector<Frame> found;
  int depth = 0;
  for (Code code : calls) {
    for (const Frame& frame : Symbolizer::only().frames(code)) {
      const std::string& line = frame.line;
      if (is_the_users(line) && frame.function.find("__device_stub__") == std::string::npos)
        found.push_back({frame.function, normal(line), depth});
      depth++;
    }
  }
  return found;
}

std::string Trace::text() const {
  if (Symbolizer::only().is_missing()) return "\n    at a line that llvm-symbolizer would name, if it were on PATH";
  std::string text;
  for (const Frame& frame : frames()) text += "\n    at " + frame.function + " (" + frame.line + ")";
  return text;
}

}  // namespace rocm_cpu
