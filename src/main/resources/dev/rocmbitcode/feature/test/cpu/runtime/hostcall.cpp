#include "hostcall.h"

#include <cstdio>
#include <cstring>
#include <string>

#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

using Message = Hostcalls::Message;

// Takes a message's values in order. A number has one word, and a string as many as it needs.
struct MessageReader {
  const Message& words;
  size_t next = 0;

  uint64_t number() { return next < words.size() ? words[next++] : 0; }
  std::string text() {
    const char* start = reinterpret_cast<const char*>(words.data() + next);
    const std::string result(start, strnlen(start, 8 * (words.size() - next)));
    next = std::min(words.size(), next + result.size() / 8 + 1);
    return result;
  }
};

int print_value(std::FILE* out, const std::string& specifier, MessageReader& values) {
  const char* format = specifier.c_str();
  if (specifier.back() == '%') return std::fprintf(out, "%%");
  if (specifier.back() == 's') return std::fprintf(out, format, values.text().c_str());
  const uint64_t bits = values.number();
  if (std::strchr("aAeEfFgG", specifier.back())) return std::fprintf(out, format, __builtin_bit_cast(double, bits));
  return specifier.back() == 'n' ? 0 : std::fprintf(out, format, bits);
}

int print(const Message& message) {
  MessageReader values{message};
  std::FILE* out = values.number() & 1 ? stderr : stdout;
  std::string specifier;
  int count = 0;
  for (char letter : values.text()) {
    if (specifier.empty() && letter != '%') {
      count += std::fputc(letter, out) != EOF;
      continue;
    }
    if (letter != 'L') specifier += letter == '*' ? std::to_string(int(values.number())) : std::string(1, letter);
    if (specifier.size() > 1 && std::strchr("diouxXaAeEfFgGcspn%", letter)) {
      count += print_value(out, specifier, values);
      specifier.clear();
    }
  }
  return count;
}

}  // namespace

Hostcalls::Hostcalls(Memory& memory) : memory_(memory) {
  const auto add = [&](const void* start, const void* end, Region::Kind kind, const char* name) {
    memory.add(start, uintptr_t(end) - uintptr_t(start), kind, name)->checked = false;
  };
  add(this, &packets_of_new_protocol_, Region::runtime, "the buffer for printf");
  add(&packets_of_new_protocol_, own_headers_, Region::unmodelled,
      "printf, assert and malloc with device libraries that were built with USE_NEW_HOSTCALL_IMPL");
  add(own_headers_, &unfinished_, Region::runtime, "the buffer for printf");
  for (uint64_t i = 0; i < packet_count; i++) {
    headers_[i].next = free_stack_;
    free_stack_ = packet_count + i;
  }
}

// A lane's first word has flags for a message's first and last part, the number of words that follow, and an ID.
void Hostcalls::receive(uint64_t (&words)[8]) {
  constexpr uint64_t first = 1, last = 2;
  if (words[0] & first) words[0] = (words[0] & 0xff & ~first) | ++last_id_ << 8;
  const uint64_t id = words[0] >> 8;
  Message& message = unfinished_[id];
  message.insert(message.end(), words + 1, words + 1 + (words[0] >> 5 & 7));
  if (words[0] & last) {
    words[0] = print(message);
    unfinished_.erase(id);
  }
}

// The words are an address to free, or else 0 and a size. ockl cuts small blocks from slabs, which it knows by their
// alignment.
void Hostcalls::allocate_or_free(uint64_t (&words)[8]) {
  constexpr uint64_t slab = 2 << 20;
  if (!words[0]) {
    Region* region = words[1] > Device::most_allocated
                         ? nullptr
                         : memory_.allocate(words[1], "the memory for malloc", Region::on_device, false, slab);
    if (region) region->checked = false;
    words[0] = region ? region->start : 0;
    return;
  }
  Region* region = memory_.at(reinterpret_cast<void*>(words[0]));
  if (!region || region->start != words[0] || region->kind != Region::allocated || region->device >= 0) {
    fail("it frees %#lx, which malloc has not given it.", words[0]);
  }
  memory_.release(*region, Trace::here());
}

void Hostcalls::serve() {
  constexpr uint32_t printf_service = 2, memory_service = 3;
  while (ready_stack_) {
    const uint64_t index = ready_stack_ & index_mask_;
    Header& header = headers_[index];
    const bool prints = header.service == printf_service;
    if (!prints && header.service != memory_service) unsupported("calls to the host other than printf and malloc");
    Group{nullptr, header.active_lanes}.each(
        [&](int lane) { prints ? receive(payloads_[index][lane]) : allocate_or_free(payloads_[index][lane]); });
    ready_stack_ = header.next;
    header.control &= ~1u;
  }
}

}  // namespace rocm_cpu
