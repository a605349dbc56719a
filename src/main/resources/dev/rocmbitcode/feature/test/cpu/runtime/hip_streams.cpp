// HIP's streams and events.
#include "hip.h"

using namespace rocm_cpu;

struct rocm_cpu::Event {
  unsigned flags;
  Mark mark = {};
  std::shared_ptr<uint64_t> clock = {};  // It is set when the stream gets there, which may be after the event is gone.
  Capture capture = {};
};

namespace {

constexpr int least_priority = 1, greatest_priority = -1;

// A stream is never deleted, since marks point to it.
Stream* new_stream(unsigned flags, int priority) {
  Stream* stream = machine().streams.emplace_back(new Stream(device()));
  stream->flags = flags;
  stream->blocks = !(flags & hipStreamNonBlocking);
  stream->priority = std::clamp(priority, greatest_priority, least_priority);
  return stream;
}

// Ends the capture in which a call is not allowed.
hipError_t invalidate(const Stream& stream, hipError_t error) {
  stream.capture.graph->invalidated = true;
  return error;
}

hipError_t progress_to(Mark mark) {
  machine().catch_up();
  TRY(require(mark.is_reached(), hipErrorNotReady));
  machine().note_reached(mark);
  return hipSuccess;
}

template <typename Word>
hipError_t wait_for_value(void* stream, const Word* place, Word value, unsigned test, Word mask) {
  TRY(require(place && test <= hipStreamWaitValueNor));
  const auto has_come = [=] {
    const Word now = __atomic_load_n(place, __ATOMIC_ACQUIRE) & mask;
    const bool results[] = {now >= value, now == value, (now & value) != 0, (~(now | value) & mask) != 0};
    // Anyone may have written the value.
    for (const Stream* other : machine().streams) {
      if (results[test] && other->begun) machine().operation->past.add(*other->begun);
    }
    machine().operation->past.add(machine().host_past);
    return results[test];
  };
  return enqueue(stream, hipGraphNodeTypeEmpty, {{}, {}, has_come});
}

template <typename Word>
hipError_t write_value(void* stream, Word* place, Word value) {
  TRY(require(place));
  return enqueue(stream, hipGraphNodeTypeEmpty, action([=] {
                   tell_transfer(place, sizeof value, contract::writes, &value);
                   __atomic_store_n(place, value, __ATOMIC_RELEASE);
                   // Anyone may be waiting for the value.
                   machine().host_past.add(*machine().operation);
                 }));
}

}  // namespace

Stream* rocm_cpu::stream_of(const void* handle) {
  constexpr uintptr_t legacy = 1, per_thread = 2;
  if (uintptr_t(handle) <= legacy) return &device().null_stream;
  if (uintptr_t(handle) == per_thread) {
    static thread_local Stream* own[contract::most_devices];
    return own[device_number] ? own[device_number] : own[device_number] = new_stream(0, 0);
  }
  const auto found = std::find(machine().streams.begin(), machine().streams.end(), handle);
  return found == machine().streams.end() || (*found)->destroyed ? nullptr : *found;
}

hipError_t rocm_cpu::enqueue(const void* handle, hipGraphNodeType type, Work work) {
  FIND_STREAM(stream, handle);
  if (Graph* graph = stream->capture.graph) {
    TRY(require(!graph->invalidated, hipErrorStreamCaptureInvalidated));
    stream->capture.last = {graph->add({type, {std::move(work)}, stream->capture.last})};
    return hipSuccess;
  }
  for (const Stream* other : machine().streams) {
    if (stream == &other->device.null_stream && other->capture.graph && other->blocks) {
      return invalidate(*other, hipErrorStreamCaptureImplicit);
    }
  }
  machine().submit(*stream, std::move(work));
  return hipSuccess;
}

hipError_t rocm_cpu::synchronize(const void* handle) {
  FIND_STREAM(stream, handle);
  if (stream->capture.graph) return invalidate(*stream, hipErrorStreamCaptureUnsupported);
  // This makes the null stream wait for the others.
  if (stream == &stream->device.null_stream) machine().submit(*stream, {});
  machine().wait_for(stream->end());
  return hipSuccess;
}

hipError_t rocm_cpu::record(Event* event, const void* handle) {
  TRY(require(event, hipErrorInvalidHandle));
  FIND_STREAM(stream, handle);
  const auto clock = event->clock = std::make_shared<uint64_t>();
  event->capture = stream->capture;
  event->mark = {};
  if (stream->capture.graph) return hipSuccess;
  event->mark = machine().submit(*stream, action([=] { *clock = machine().clock; }));
  return hipSuccess;
}

HIP_FUNCTION(hipStreamCreateWithPriority, Stream** stream, unsigned flags, int priority) {
  TRY(require(stream && flags <= hipStreamNonBlocking));
  return answer(stream, new_stream(flags, priority));
}

HIP_FUNCTION(hipStreamCreateWithFlags, Stream** stream, unsigned flags) {
  return api::hipStreamCreateWithPriority(stream, flags, 0);
}

HIP_FUNCTION(hipStreamCreate, Stream** stream) { return api::hipStreamCreateWithPriority(stream, 0, 0); }
HIP_SYNONYM(hipExtStreamCreateWithCUMask, hipStreamCreate)

HIP_FUNCTION(hipStreamDestroy, void* handle) {
  FIND_STREAM(stream, handle);
  TRY(require(stream == handle, hipErrorInvalidHandle));
  stream->destroyed = true;
  if (stream->is_empty()) machine().note_reached(stream->end());
  stream->capture = {};
  return hipSuccess;
}

HIP_FUNCTION(hipDeviceGetStreamPriorityRange, int* least, int* greatest) {
  if (least) *least = least_priority;
  if (greatest) *greatest = greatest_priority;
  return hipSuccess;
}

HIP_FUNCTION(hipStreamGetFlags, void* handle, unsigned* flags) {
  FIND_STREAM(stream, handle);
  return answer(flags, stream->flags);
}

HIP_FUNCTION(hipStreamGetPriority, void* handle, int* priority) {
  FIND_STREAM(stream, handle);
  return answer(priority, stream->priority);
}

HIP_FUNCTION(hipStreamGetDevice, void* handle, int* number) {
  FIND_STREAM(stream, handle);
  return answer(number, stream->device.number);
}

// rocPRIM asks this of a stream.
extern "C" int hipGetStreamDeviceId(hipStream_t handle) {
  const Machine::Visit visit;
  const Stream* stream = stream_of(handle);
  return stream ? stream->device.number : -1;
}

HIP_FUNCTION(hipStreamSynchronize, void* stream) { return synchronize(stream); }

HIP_FUNCTION(hipStreamQuery, void* handle) {
  FIND_STREAM(stream, handle);
  return stream->capture.graph ? invalidate(*stream, hipErrorStreamCaptureUnsupported) : progress_to(stream->end());
}

// An event of a capture draws the stream into that capture.
HIP_FUNCTION(hipStreamWaitEvent, void* handle, Event* event) {
  TRY(require(event, hipErrorInvalidHandle));
  FIND_STREAM(stream, handle);
  const auto is_its = [&](const Stream* other) { return other->capture.graph == event->capture.graph; };
  if (event->capture.graph && std::any_of(machine().streams.begin(), machine().streams.end(), is_its)) {
    auto& [graph, last] = stream->capture;
    graph = event->capture.graph;
    for (Node* node : event->capture.last) {
      if (!std::count(last.begin(), last.end(), node)) last.push_back(node);
    }
  } else if (!stream->capture.graph) {
    machine().submit(*stream, {}, {event->mark});
  }
  return hipSuccess;
}

HIP_FUNCTION(hipStreamAddCallback, hipStream_t stream, hipStreamCallback_t callback, void* data) {
  TRY(require(callback));
  return enqueue(stream, hipGraphNodeTypeHost, {{}, [=] { callback(stream, hipSuccess, data); }, {}});
}

HIP_FUNCTION(hipLaunchHostFunc, void* stream, void (*function)(void*), void* data) {
  TRY(require(function));
  return enqueue(stream, hipGraphNodeTypeHost, {{}, [=] { function(data); }, {}});
}

HIP_FUNCTION(hipStreamWaitValue32, void* stream, uint32_t* place, uint32_t value, unsigned test, uint32_t mask) {
  return wait_for_value(stream, place, value, test, mask);
}

HIP_FUNCTION(hipStreamWaitValue64, void* stream, uint64_t* place, uint64_t value, unsigned test, uint64_t mask) {
  return wait_for_value(stream, place, value, test, mask);
}

HIP_FUNCTION(hipStreamWriteValue32, void* stream, uint32_t* place, uint32_t value) {
  return write_value(stream, place, value);
}

HIP_FUNCTION(hipStreamWriteValue64, void* stream, uint64_t* place, uint64_t value) {
  return write_value(stream, place, value);
}

HIP_FUNCTION(hipEventCreateWithFlags, Event** event, unsigned flags) { return answer(event, new Event{flags}); }
HIP_FUNCTION(hipEventCreate, Event** event) { return api::hipEventCreateWithFlags(event, 0); }
HIP_FUNCTION(hipEventRecord, Event* event, void* stream) { return record(event, stream); }
HIP_SYNONYM(hipEventRecordWithFlags, hipEventRecord)

HIP_FUNCTION(hipEventDestroy, Event* event) {
  TRY(require(event, hipErrorInvalidHandle));
  delete event;
  return hipSuccess;
}

HIP_FUNCTION(hipEventSynchronize, Event* event) {
  TRY(require(event, hipErrorInvalidHandle));
  machine().wait_for(event->mark);
  return hipSuccess;
}

HIP_FUNCTION(hipEventQuery, Event* event) { return event ? progress_to(event->mark) : hipErrorInvalidHandle; }

// A step of a wave counts as a tick of the wall clock, which has 100 MHz.
HIP_FUNCTION(hipEventElapsedTime, float* milliseconds, Event* start, Event* stop) {
  for (const Event* event : {start, stop}) {
    TRY(require(event && event->mark.stream && !(event->flags & hipEventDisableTiming), hipErrorInvalidHandle));
  }
  TRY(require(start->mark.is_reached() && stop->mark.is_reached(), hipErrorNotReady));
  return answer(milliseconds, int64_t(*stop->clock - *start->clock) * 1e-5f);
}
