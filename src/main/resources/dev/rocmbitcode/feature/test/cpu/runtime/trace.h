// Finds where in the source a program is.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace rocm_cpu {

// An address in the program, which lies in the lowest 4 GiB. It is one past a byte of the instruction that it means.
using Code = uint32_t;

struct Frame {
  std::string function, line;  // The line has its file.
  int depth;                   // How many frames a debugger shows before it.
};

// The calls that a thread is in, from the innermost.
struct Trace {
  std::array<Code, 24> calls = {};

  static Trace here();
  uint64_t key() const { return std::hash<std::string_view>()({reinterpret_cast<const char*>(&calls), sizeof calls}); }
  // Those in the user's sources, with the calls that were inlined. The first use starts llvm-symbolizer.
  std::vector<Frame> frames() const;
  // A line for each frame, each after a line break.
  std::string text() const;
};

}  // namespace rocm_cpu

// The code that has called the present function.
#define CALLER Code(uintptr_t(__builtin_return_address(0)))
