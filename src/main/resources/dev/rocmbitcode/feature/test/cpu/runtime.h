// Runs a HIP program's kernels on the CPU. The plugin translates the device code into host code that calls the
// rocm_cpu_* functions, and this runtime gives each lane a fiber. See docs/architecture.md.
#pragma once

#if !defined(__x86_64__) || !defined(__linux__)
#error "Test programs can run on the CPU only on x86-64 Linux. Set testRunner to gpu, or pass -DskipTests."
#endif

#include <cstdint>
#include <cstring>
#include <vector>

namespace rocm_cpu {

// What the plugin writes about the device code; see ModuleTable.java.

struct Symbol {
  enum Kind : uint64_t { kernel, variable, shared };
  const char* name;
  void* address;  // For a kernel, a function that takes hipLaunchKernel's array of arguments.
  uint64_t size;  // For a kernel, the most threads in a block.
  Kind kind;
};

struct Module {
  const char* target;
  const char* obstacle;  // What keeps all of its kernels from running, or nothing.
  const Symbol* symbols;
  uint32_t symbol_count, wave_size, generation, code_object_version;
};

extern "C" const Module rocm_cpu_module;

struct Call;
struct Group;
using Handler = void (*)(Call&);
using Collective = void (*)(const Group&);

// One for each intrinsic that the device code declares.
struct Intrinsic {
  const char* name;
  uint64_t result_size, operand_size;
  Handler handler;  // These are looked up at the first call.
  Collective collective;
};

struct Call {
  const Intrinsic& intrinsic;
  void** places;  // The result's, then each operand's.

  template <typename T = uint32_t>
  T get(int operand) const {
    T value;
    std::memcpy(&value, places[operand + 1], sizeof value);
    return value;
  }
  // An integer result, which is cut to the result's size.
  void give(uint64_t value) const { std::memcpy(places[0], &value, intrinsic.result_size); }
};

// A line in a table of intrinsics. Its name has neither "llvm." nor the types at the end.
template <typename Function>
struct Meaning {
  const char* name;
  Function function;
};

// scheduler.cpp

struct Triple {
  uint32_t x, y, z;
};

struct Launch {
  const Symbol* kernel;
  Triple grid, block;
  void** arguments;
  uint64_t dynamic_shared_size;
  const void* dispatch_packet;
  const void* implicit_arguments;
};

struct Lane {
  Triple thread;
  uint32_t number, index;  // In its block, and in its wave.
  // The site that it is at, after the site of each call that it is in. Sites are numbered in the order in which a wave
  // reaches them, so the lanes with the lowest position go on, and the others wait for them.
  std::vector<uint32_t> position;
  Collective collective;
  const Call* call;
  void* stack_pointer;
  bool ended;
};

// The lanes of a wave that are at the same position, which the GPU has in its EXEC mask.
struct Group {
  const Lane* lanes;
  uint64_t mask;

  bool has(int lane) const { return lane >= 0 && lane < 64 && (mask >> lane & 1); }
  const Call& call(int lane) const { return *lanes[lane].call; }
  const Call& first() const { return call(__builtin_ctzll(mask)); }
  template <typename Visit>
  void each(Visit visit) const {
    for (uint64_t rest = mask; rest; rest &= rest - 1) visit(__builtin_ctzll(rest));
  }
};

struct Running {
  const Launch* launch;
  Triple block;
  Lane* lane;
  uint64_t clock;  // It counts steps, so that it is the same in each run.
};

extern Running running;

void run(const Launch& launch);
// Waits for the lanes that are behind this one. Then the collective, if there is one, is done for all that came here.
void meet(Collective collective = nullptr, const Call* call = nullptr);
void barrier(const Group& group);

// waiting.cpp

void note_access(const void* address, uint64_t size, bool polls);
void note_barrier();
bool wave_waits();
// False if the block is stuck. The later blocks then run without it, to see whether one does what it waits for.
bool end_turn();
void end_block();
void end_launch();

// fiber.cpp

constexpr unsigned most_threads = 1024;
void* new_fiber(unsigned number, void (*start)());
extern "C" void rocm_cpu_switch(void** save, void* load);
bool is_on_own_stack(const void* address);

// memory.cpp

struct Region {
  enum Kind { allocated, freed, registered, variable, shared, unmodelled };
  enum Side { device, host, both };
  uintptr_t start;
  uint64_t size;
  Kind kind;
  const char* name;
  Side side;
  bool used = false;
};

enum Access : uint32_t { writes = 1, polls = 2, unchanging = 4 };

constexpr uint64_t device_memory_size = 16ull << 30;

uint64_t shared_memory_size();
void* allocate(uint64_t size, const char* how, Region::Side side);
bool release(void* address);
uint64_t allocated_bytes();
void add_region(const void* start, uint64_t size, Region::Kind kind, const char* name);
bool remove_region(const void* start, Region::Kind kind);
Region* region_at(const void* address);
// Whether a range that the host gives is the host's own, or else lies within one allocation.
bool is_valid_range(const void* start, uint64_t size);
void* unmodelled_memory(const char* what);
void start_block(uint64_t dynamic_shared_size);
void access(const void* address, uint64_t size, uint32_t kind);

// ending.cpp. Each message says which kernel, block and thread was running.

[[noreturn]] void fail(const char* format, ...) __attribute__((format(printf, 1, 2)));
[[noreturn]] void unsupported(const char* what);
void catch_crashes();
// A kernel's or variable's name as the source has it.
const char* readable(const char* symbol);

// cross_lane.cpp, arithmetic.cpp and hostcall.cpp

const std::vector<Meaning<Collective>>& cross_lane_intrinsics();
const std::vector<Meaning<Handler>>& arithmetic_intrinsics();
void* hostcall_buffer();
void serve_hostcalls();

}  // namespace rocm_cpu
