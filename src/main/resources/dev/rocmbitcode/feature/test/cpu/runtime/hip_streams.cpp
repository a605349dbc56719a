// HIP's streams and events.
#include "hip.h"

using namespace rocm_cpu;

HIP_FUNCTION(hipStreamCreate, void** stream) { return answer(stream, device().new_stream()); }
HIP_FUNCTION(hipStreamCreateWithFlags, void** stream) { return rocm_cpu_hipStreamCreate(stream); }
HIP_FUNCTION(hipStreamCreateWithPriority, void** stream) { return rocm_cpu_hipStreamCreate(stream); }

HIP_FUNCTION(hipDeviceGetStreamPriorityRange, int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = 0;
  return hipSuccess;
}

HIP_FUNCTION(hipStreamDestroy, void* stream) { return require(stream, hipErrorInvalidHandle); }
HIP_FUNCTION(hipDeviceSynchronize, void) { return hipSuccess; }
HIP_FUNCTION(hipStreamSynchronize, void) { return hipSuccess; }
HIP_FUNCTION(hipStreamQuery, void) { return hipSuccess; }
HIP_FUNCTION(hipStreamWaitEvent, void*, Event* event) { return require(event, hipErrorInvalidHandle); }

HIP_FUNCTION(hipStreamAddCallback, hipStream_t stream, hipStreamCallback_t callback, void* data) {
  if (callback) callback(stream, hipSuccess, data);
  return require(callback);
}

HIP_FUNCTION(hipLaunchHostFunc, hipStream_t, void (*function)(void*), void* data) {
  if (function) function(data);
  return require(function);
}

HIP_FUNCTION(hipEventCreate, Event** event) { return answer(event, new Event{}); }
HIP_FUNCTION(hipEventCreateWithFlags, Event** event) { return rocm_cpu_hipEventCreate(event); }

HIP_FUNCTION(hipEventDestroy, Event* event) {
  delete event;
  return require(event, hipErrorInvalidHandle);
}

HIP_FUNCTION(hipEventRecord, Event* event, hipStream_t stream) {
  if (event) device().stream(stream).record(*event);
  return require(event, hipErrorInvalidHandle);
}

HIP_FUNCTION(hipEventSynchronize, Event* event) { return require(event, hipErrorInvalidHandle); }
HIP_FUNCTION(hipEventQuery, Event* event) { return require(event, hipErrorInvalidHandle); }

// A step of a wave counts as a nanosecond.
HIP_FUNCTION(hipEventElapsedTime, float* milliseconds, Event* start, Event* stop) {
  if (!start || !stop || !start->recorded || !stop->recorded) return report(hipErrorInvalidHandle);
  return answer(milliseconds, int64_t(stop->clock - start->clock) * 1e-6f);
}
