// What the files that stand in for HIP's API share. They check their arguments as ROCm's clr does.
#pragma once

#include <hip/hip_runtime_api.h>

#include "ending.h"
#include "machine.h"

// Defines a function of HIP's, whose prototype may differ between its versions. Parameters at the end that it does not
// read can be left out. The runtime's own code calls it as api::name.
#define HIP_FUNCTION(name, ...) \
  namespace api {               \
  hipError_t name(__VA_ARGS__); \
  }                             \
  HIP_SYNONYM(name, name)       \
  hipError_t api::name(__VA_ARGS__)

#define HIP_SYNONYM(name, original)                                                                             \
  extern "C" {                                                                                                  \
  auto rocm_cpu_entry_##name = rocm_cpu::Entry<api::original>::call;                                            \
  }                                                                                                             \
  asm(".pushsection .text; .globl " #name "; .type " #name ", @function; " #name ": jmp *rocm_cpu_entry_" #name \
      "(%rip); .popsection");

// Returns an error, if there is one.
#define TRY(...) \
  if (const hipError_t error = (__VA_ARGS__); error != hipSuccess) return error

#define FIND_STREAM(stream, handle)   \
  Stream* stream = stream_of(handle); \
  TRY(require(stream, hipErrorContextIsDestroyed))

namespace rocm_cpu {

inline Machine& machine() { return Machine::only(); }

inline thread_local hipError_t last_error = hipSuccess;
inline thread_local int device_number = 0;

template <auto function>
struct Entry;

template <typename... Arguments, hipError_t (*function)(Arguments...)>
struct Entry<function> {
  static hipError_t call(Arguments... arguments) {
    const Machine::Visit visit;
    const hipError_t error = function(arguments...);
    // Before HIP 7, a call that succeeds hides an earlier error.
    if (HIP_VERSION_MAJOR < 7 || (error != hipSuccess && error != hipErrorNotReady)) last_error = error;
    return error;
  }
};

inline hipError_t require(bool valid, hipError_t otherwise = hipErrorInvalidValue) {
  return valid ? hipSuccess : otherwise;
}

// Sets what a pointer argument points to.
template <typename Place, typename Value>
hipError_t answer(Place* place, Value value) {
  if (place) *place = value;
  return require(place);
}

inline Device& device() { return *machine().devices[device_number]; }

inline hipError_t require_device(int number) {
  return require(unsigned(number) < machine().devices.size(), hipErrorInvalidDevice);
}

// The device's kernel or variable for the host's stand-in, or null.
inline const Symbol* registered_symbol(const void* host) {
  const auto found = machine().symbols.find(host);
  return found == machine().symbols.end() ? nullptr : found->second;
}

// The stream for a handle, which may be one of HIP's constants. Null if it has been destroyed.
Stream* stream_of(const void* handle);
// Gives work to a stream, or to the graph that captures it.
hipError_t enqueue(const void* stream, hipGraphNodeType type, Work work);
hipError_t synchronize(const void* stream);
struct Event;
hipError_t record(Event* event, const void* stream);

template <typename Act>
Work action(Act act) {
  return {{}, {}, [=] { return act(), true; }};
}

// Tells the checks of a part of a stream's copy or fill, before it is done.
inline void tell_transfer(const void* start, size_t size, uint32_t flags, const void* value = nullptr) {
  if (!machine().has_memory_checks()) return;
  const Access access{static_cast<const char*>(start), size, flags, 0, value, machine().memory.at(start)};
  machine().tell_of_memory(&Observer::transfers, access);
}

inline void tell_copy(const void* to, const void* from, size_t size) {
  tell_transfer(from, size, 0);
  tell_transfer(to, size, contract::writes | contract::copies, from);
}

// These check a request, and describe its work.
hipError_t kernel_work(Work& work, const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size);
hipError_t copy_work(Work& work, void* to, const void* from, size_t size, hipMemcpyKind kind);
hipError_t copy_work(Work& work, const hipMemcpy3DParms* about);
hipError_t fill_work(Work& work, const hipMemsetParams* about);

struct Node {
  hipGraphNodeType type;
  std::vector<Work> work;
  std::vector<Node*> after;
  const Node* original = nullptr;  // The one that it is a copy of.
  bool enabled = true;
};

struct Graph {
  std::vector<std::unique_ptr<Node>> nodes;
  // While it is captured.
  Stream* origin = nullptr;
  bool invalidated = false;

  Node* add(Node node) { return nodes.emplace_back(new Node(std::move(node))).get(); }
};

}  // namespace rocm_cpu
