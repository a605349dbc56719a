// HIP's functions that copy and fill memory.
#include "hip.h"

using namespace rocm_cpu;

namespace {

// Rows and slices of memory.
struct Box {
  char* start;
  size_t pitch, slice_pitch;

  Box(const void* start, size_t pitch = 0, size_t slice_pitch = 0)
      : start(static_cast<char*>(const_cast<void*>(start))), pitch(pitch), slice_pitch(slice_pitch) {}
  Box(hipPitchedPtr memory, hipPos at) : Box(memory.ptr, memory.pitch, memory.pitch * memory.ysize) {
    start = row(at.y, at.z) + at.x;
  }
  char* row(size_t y, size_t z) const { return start + y * pitch + z * slice_pitch; }
  size_t span(hipExtent size) const { return row(size.height - 1, size.depth - 1) + size.width - start; }
  bool is_pageable() const { return !machine().memory.at(start); }
};

hipError_t describe_copy(Work& work, Box to, Box from, hipExtent size, hipMemcpyKind kind) {
  constexpr int without_units = 1024;
  if (!size.width || !size.height || !size.depth) return hipSuccess;
  TRY(require(to.start && from.start));
  TRY(require(unsigned(kind) <= hipMemcpyDefault || int(kind) == without_units, hipErrorInvalidMemcpyDirection));
  Memory& memory = machine().memory;
  TRY(require(memory.is_valid_range(to.start, to.span(size)) && memory.is_valid_range(from.start, from.span(size))));
  TRY(require(!to.is_pageable() || !from.is_pageable() || kind == hipMemcpyHostToHost || kind == hipMemcpyDefault));
  work = action([=] {
    for (size_t z = 0; z < size.depth; z++) {
      for (size_t y = 0; y < size.height; y++) {
        tell_copy(to.row(y, z), from.row(y, z), size.width);
        std::memmove(to.row(y, z), from.row(y, z), size.width);
      }
    }
  });
  return hipSuccess;
}

// Even an asynchronous copy is done with the host's own memory when it returns.
hipError_t copy(Box to, Box from, hipExtent size, hipMemcpyKind kind, void* handle, bool waits) {
  FIND_STREAM(stream, handle);
  Work work;
  TRY(describe_copy(work, to, from, size, kind));
  if (!work.attempt) return hipSuccess;
  const bool captured = stream->capture.graph;
  if (!waits && !captured && from.is_pageable() && !to.is_pageable() && machine().has_work()) {
    const auto staged = std::make_shared<std::vector<char>>(from.start, from.start + from.span(size));
    from.start = staged->data();
    TRY(describe_copy(work, to, from, size, kind));
    work.attempt = [staged, attempt = work.attempt] { return attempt(); };
  }
  TRY(enqueue(handle, hipGraphNodeTypeMemcpy, std::move(work)));
  return waits || (!captured && to.is_pageable()) ? synchronize(handle) : hipSuccess;
}

hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind, void* stream, bool waits) {
  return copy(Box(to), Box(from), {size, 1, 1}, kind, stream, waits);
}

hipError_t copy(Box to, Box from, size_t width, size_t height, hipMemcpyKind kind, void* stream, bool waits) {
  TRY(require(width <= to.pitch && width <= from.pitch, hipErrorInvalidPitchValue));
  return copy(to, from, {width, height, 1}, kind, stream, waits);
}

hipError_t require_plain(const hipMemcpy3DParms* about) {
  if (about && (about->srcArray || about->dstArray)) unsupported("copies of HIP's arrays");
  return require(about);
}

hipError_t copy(const hipMemcpy3DParms* about, void* stream, bool waits) {
  TRY(require_plain(about));
  return copy({about->dstPtr, about->dstPos}, {about->srcPtr, about->srcPos}, about->extent, about->kind, stream,
              waits);
}

hipError_t fill(void* start, uint32_t value, unsigned element_size, size_t width, void* stream, size_t height = 1,
                size_t pitch = 0) {
  hipMemsetParams about{};
  about.dst = start, about.value = value, about.elementSize = element_size;
  about.width = width, about.height = height, about.pitch = pitch;
  Work work;
  TRY(fill_work(work, &about));
  return enqueue(stream, hipGraphNodeTypeMemset, std::move(work));
}

// Only a fill of the device's own memory may still be going on when the plain function returns.
hipError_t fill_now(void* start, uint32_t value, unsigned element_size, size_t width, size_t height = 1,
                    size_t pitch = 0) {
  TRY(fill(start, value, element_size, width, nullptr, height, pitch));
  const Region* region = machine().memory.at(start);
  return region && region->side != Region::on_device ? synchronize(nullptr) : hipSuccess;
}

// A variable has the same address on each device.
hipError_t copy_peer(void* to, int to_device, void* from, int from_device, size_t size, void* stream, bool waits) {
  Work checked;
  TRY(require_device(to_device));
  TRY(require_device(from_device));
  TRY(copy_work(checked, to, from, size, hipMemcpyDeviceToDevice));
  // As in CUDA, the call that waits comes after the work of both devices.
  for (int number : {from_device, to_device}) {
    if (waits) machine().wait_for(machine().devices[number]->null_stream.end());
  }
  TRY(enqueue(stream, hipGraphNodeTypeMemcpy, action([=] {
                tell_copy(to, from, size);
                machine().move_in(*machine().devices[from_device]);
                const std::vector<char> bytes(static_cast<char*>(from), static_cast<char*>(from) + size);
                machine().move_in(*machine().devices[to_device]);
                std::copy(bytes.begin(), bytes.end(), static_cast<char*>(to));
              })));
  return waits ? synchronize(stream) : hipSuccess;
}

hipError_t find_variable(void*& place, const void* host, size_t size, size_t offset) {
  const Symbol* symbol = registered_symbol(host);
  TRY(require(symbol, hipErrorInvalidSymbol));
  place = static_cast<char*>(symbol->address) + offset;
  return require(size <= symbol->size && offset <= symbol->size - size);
}

hipError_t copy_variable(const void* symbol, void* other, size_t size, size_t offset, hipMemcpyKind kind, bool to_it,
                         void* stream, bool waits) {
  TRY(require(kind != hipMemcpyHostToHost && kind != (to_it ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice),
              hipErrorInvalidMemcpyDirection));
  void* place;
  TRY(find_variable(place, symbol, size, offset));
  return copy(to_it ? place : other, to_it ? other : place, size, kind, stream, waits);
}

}  // namespace

hipError_t rocm_cpu::copy_work(Work& work, void* to, const void* from, size_t size, hipMemcpyKind kind) {
  return describe_copy(work, to, from, {size, 1, 1}, kind);
}

hipError_t rocm_cpu::copy_work(Work& work, const hipMemcpy3DParms* about) {
  TRY(require_plain(about));
  return describe_copy(work, {about->dstPtr, about->dstPos}, {about->srcPtr, about->srcPos}, about->extent,
                       about->kind);
}

hipError_t rocm_cpu::fill_work(Work& work, const hipMemsetParams* about) {
  TRY(require(about && (about->elementSize == 1 || about->elementSize == 2 || about->elementSize == 4)));
  const hipMemsetParams p = *about;
  if (!p.width || !p.height) return hipSuccess;
  const Box box(p.dst, p.pitch);
  const size_t width = p.width * p.elementSize;
  TRY(require(!box.is_pageable() && (p.height == 1 || width <= p.pitch) &&
              machine().memory.is_valid_range(p.dst, box.span({width, p.height, 1}))));
  work = action([=] {
    for (size_t y = 0; y < p.height; y++) {
      void* row = box.row(y, 0);
      tell_transfer(row, width, contract::writes | contract::fills, p.elementSize == 1 ? &p.value : nullptr);
      if (p.elementSize == 1) std::memset(row, p.value, width);
      if (p.elementSize == 2) std::fill_n(static_cast<uint16_t*>(row), p.width, p.value);
      if (p.elementSize == 4) std::fill_n(static_cast<uint32_t*>(row), p.width, p.value);
    }
  });
  return hipSuccess;
}

// Defines a function, and its asynchronous twin with a stream at the end.
#define LIST(...) __VA_ARGS__
#define COPIES(name, parameters, function, ...)                                        \
  HIP_FUNCTION(name, LIST parameters) { return function(__VA_ARGS__, nullptr, true); } \
  HIP_FUNCTION(name##Async, LIST parameters, void* stream) { return function(__VA_ARGS__, stream, false); }
#define FILLS(name, Value)                                                                                           \
  HIP_FUNCTION(name, void* start, Value value, size_t count) { return fill_now(start, value, sizeof value, count); } \
  HIP_FUNCTION(name##Async, void* start, Value value, size_t count, void* stream) {                                  \
    return fill(start, value, sizeof value, count, stream);                                                          \
  }

COPIES(hipMemcpy, (void* to, void* from, size_t size, hipMemcpyKind kind), copy, to, from, size, kind)
COPIES(hipMemcpyHtoD, (void* to, void* from, size_t size), copy, to, from, size, hipMemcpyHostToDevice)
COPIES(hipMemcpyDtoH, (void* to, void* from, size_t size), copy, to, from, size, hipMemcpyDeviceToHost)
COPIES(hipMemcpyDtoD, (void* to, void* from, size_t size), copy, to, from, size, hipMemcpyDeviceToDevice)
COPIES(hipMemcpyPeer, (void* to, int to_device, void* from, int from_device, size_t size), copy_peer, to, to_device,
       from, from_device, size)
COPIES(hipMemcpy2D,
       (void* to, size_t to_pitch, void* from, size_t from_pitch, size_t width, size_t height, hipMemcpyKind kind),
       copy, Box(to, to_pitch), Box(from, from_pitch), width, height, kind)
COPIES(hipMemcpy3D, (const hipMemcpy3DParms* about), copy, about)
COPIES(hipMemcpyToSymbol, (void* symbol, void* from, size_t size, size_t offset, hipMemcpyKind kind), copy_variable,
       symbol, from, size, offset, kind, true)
COPIES(hipMemcpyFromSymbol, (void* to, void* symbol, size_t size, size_t offset, hipMemcpyKind kind), copy_variable,
       symbol, to, size, offset, kind, false)
FILLS(hipMemset, uint8_t)
FILLS(hipMemsetD8, uint8_t)
FILLS(hipMemsetD16, uint16_t)
FILLS(hipMemsetD32, uint32_t)
#undef FILLS
#undef COPIES
#undef LIST

HIP_FUNCTION(hipMemcpyWithStream, void* to, const void* from, size_t size, hipMemcpyKind kind, void* stream) {
  return copy(to, from, size, kind, stream, true);
}

HIP_FUNCTION(hipMemset2D, void* start, size_t pitch, int value, size_t width, size_t height) {
  return fill_now(start, value, 1, width, height, pitch);
}

HIP_FUNCTION(hipMemset2DAsync, void* start, size_t pitch, int value, size_t width, size_t height, void* stream) {
  return fill(start, value, 1, width, stream, height, pitch);
}

HIP_FUNCTION(hipMemset3DAsync, hipPitchedPtr memory, int value, hipExtent size, void* stream) {
  for (size_t z = 0; z < size.depth; z++) {
    TRY(fill(Box(memory, {0, 0, z}).start, value, 1, size.width, stream, size.height, memory.pitch));
  }
  return hipSuccess;
}

HIP_FUNCTION(hipMemset3D, hipPitchedPtr memory, int value, hipExtent size) {
  return api::hipMemset3DAsync(memory, value, size, nullptr);
}

HIP_FUNCTION(hipGetSymbolAddress, void** place, const void* symbol) {
  return place ? find_variable(*place, symbol, 0, 0) : hipErrorInvalidValue;
}

HIP_FUNCTION(hipGetSymbolSize, size_t* size, const void* host) {
  const Symbol* symbol = registered_symbol(host);
  return symbol ? answer(size, symbol->size) : hipErrorInvalidSymbol;
}
