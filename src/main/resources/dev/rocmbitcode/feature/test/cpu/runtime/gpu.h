// What the target's real GPU is like. The figures are nominal, and not checked against AMD's specifications.
#pragma once

#include <algorithm>
#include <cstring>

#include "module.h"

namespace rocm_cpu {

struct Gpu {
  const char* processor;
  const char* name;
  // HIP counts the work-group processors of gfx10 to gfx12, each of which is two compute units.
  int units, memory_gib, l2_mib, megahertz, bus_bits;
};

inline bool target_is(const char* start) {
  return std::strncmp(rocm_cpu_module.target, start, std::strlen(start)) == 0;
}

// The first row that starts the target's name. So a processor that is not listed is like another of its family.
inline const Gpu& gpu() {
  static constexpr Gpu gpus[] = {
      {"gfx906", "AMD Instinct MI50", 60, 32, 4, 1725, 4096},
      {"gfx908", "AMD Instinct MI100", 120, 32, 8, 1502, 4096},
      {"gfx90a", "AMD Instinct MI210", 104, 64, 8, 1700, 4096},
      {"gfx94", "AMD Instinct MI300X", 304, 192, 4, 2100, 8192},
      {"gfx9-4", "AMD Instinct MI300X", 304, 192, 4, 2100, 8192},
      {"gfx95", "AMD Instinct MI355X", 256, 288, 4, 2400, 8192},
      {"gfx9", "AMD Instinct MI25", 64, 16, 4, 1500, 2048},
      {"gfx101", "AMD Radeon RX 5700 XT", 20, 8, 4, 1905, 256},
      {"gfx1031", "AMD Radeon RX 6700 XT", 20, 12, 3, 2581, 192},
      {"gfx1032", "AMD Radeon RX 6600 XT", 16, 8, 2, 2589, 128},
      {"gfx10", "AMD Radeon RX 6900 XT", 40, 16, 4, 2250, 256},
      {"gfx1101", "AMD Radeon RX 7800 XT", 30, 16, 4, 2430, 256},
      {"gfx1102", "AMD Radeon RX 7600", 16, 8, 2, 2655, 128},
      {"gfx115", "AMD Radeon 8060S", 20, 32, 2, 2900, 256},
      {"gfx11", "AMD Radeon RX 7900 XTX", 48, 24, 6, 2500, 384},
      {"gfx1200", "AMD Radeon RX 9060 XT", 16, 16, 4, 3130, 128},
      {"gfx120", "AMD Radeon RX 9070 XT", 32, 16, 8, 2970, 256},
      {"", "AMD GPU", 64, 16, 4, 2000, 256},
  };
  static const Gpu& found =
      *std::find_if(gpus, std::end(gpus), [](const Gpu& row) { return target_is(row.processor); });
  return found;
}

// These are LLVM's addressable local memory sizes.
inline uint64_t shared_memory_size() {
  return (target_is("gfx950") ? 160 : target_is("gfx125") ? 320 : target_is("gfx13") ? 192 : 64) << 10;
}

constexpr int threads_of_a_unit = 2048;

// How many blocks a unit holds at once, if registers are no limit.
inline int blocks_of_a_unit(uint32_t threads, uint64_t shared_size) {
  const uint32_t wave = rocm_cpu_module.wave_size;
  const uint64_t by_threads = threads_of_a_unit / ((threads + wave - 1) / wave * wave);
  return shared_size ? std::min(by_threads, shared_memory_size() / shared_size) : by_threads;
}

}  // namespace rocm_cpu
