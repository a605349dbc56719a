// Runs a HIP program's kernels on the CPU. The plugin translates the device code into host code that calls the
// rocm_cpu_* functions, and this runtime gives each lane a fiber. See docs/architecture.md.
#if !defined(__x86_64__) || !defined(__linux__)
#error "Test programs can run on the CPU only on x86-64 Linux. Set testRunner to gpu, or pass -DskipTests."
#endif

#include "arithmetic.cpp"
#include "block.cpp"
#include "check_barriers.cpp"
#include "check_bounds.cpp"
#include "check_shared.cpp"
#include "check_waiting.cpp"
#include "cross_lane.cpp"
#include "device.cpp"
#include "ending.cpp"
#include "fiber.cpp"
#include "hip_device.cpp"
#include "hip_launch.cpp"
#include "hip_memory.cpp"
#include "hip_streams.cpp"
#include "hostcall.cpp"
#include "intrinsics.cpp"
#include "memory.cpp"
