// Counts how often each region of the source runs, in code that clang has compiled for coverage.
#include <cstdio>

#include "ending.h"
#include "intrinsics.h"

namespace rocm_cpu {
namespace {

// By the key of their function.
using Counters = std::map<int64_t, std::vector<uint64_t>>;

Counters& counters() {
  static Counters& all = *new Counters;
  return all;
}

class CoverageWriter : public Observer {
  // ReadCounts.java reads these lines. They are written after each launch, since a case may end the process.
  void launch_ends(Launch&) override {
    if (counters().empty()) return;
    static std::FILE* file = open_report(contract::counts_file);
    for (const auto& [function, counts] : std::exchange(counters(), {})) {
      std::string line = std::to_string(function);
      for (uint64_t count : counts) line += format("\t%lu", count);
      if (file) std::fprintf(file, "%s\n", line.c_str());
    }
    if (file) std::fflush(file);
  }
};

}  // namespace

// The operands of llvm.instrprof.increment, as CoverageCounters.java leaves them.
extern "C" void rocm_cpu_count(int64_t function, uint32_t size, uint32_t index, uint64_t step) {
  std::vector<uint64_t>& counts = counters()[function];
  counts.resize(size);
  counts[index] += step;
}

Observer* new_coverage_writer(Machine&) { return new CoverageWriter; }

}  // namespace rocm_cpu
