// The host's side of printf and assert. The device's side is the real one from ockl, which the libraries have linked,
// so the structures here are those of its hostcall_impl.cl and services.cl.
#include <cstdio>
#include <map>
#include <string>

#include "runtime.h"

namespace rocm_cpu {
namespace {

constexpr uint64_t packet_count = 64;
constexpr uint32_t printf_service = 2;

struct PacketHeader {
  uint64_t next, active_lanes;
  uint32_t service, control;
};

using Payload = uint64_t[64][8];

struct HostcallBuffer {
  PacketHeader* headers = own_headers;
  Payload* payloads = own_payloads;
  void* doorbell = signal;
  // An entry of these stacks has a packet's index in its low bits, and is never 0.
  uint64_t free_stack = 0, ready_stack = 0, index_mask = packet_count - 1;

  PacketHeader own_headers[packet_count] = {};
  Payload own_payloads[packet_count];
  uint64_t signal[8] = {};
};

using Message = std::vector<uint64_t>;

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

// A lane's first word has flags for a message's first and last part, the number of words that follow, and an ID.
void receive(uint64_t (&words)[8]) {
  constexpr uint64_t first = 1, last = 2;
  static auto& unfinished = *new std::map<uint64_t, Message>;
  static uint64_t last_id;
  if (words[0] & first) words[0] = (words[0] & 0xff & ~first) | ++last_id << 8;
  const uint64_t id = words[0] >> 8;
  Message& message = unfinished[id];
  message.insert(message.end(), words + 1, words + 1 + (words[0] >> 5 & 7));
  if (words[0] & last) {
    words[0] = print(message);
    unfinished.erase(id);
  }
}

}  // namespace

void* hostcall_buffer() {
  static HostcallBuffer* buffer;
  if (!buffer) {
    buffer = new HostcallBuffer;
    for (uint64_t i = 0; i < packet_count; i++) {
      buffer->headers[i].next = buffer->free_stack;
      buffer->free_stack = packet_count + i;
    }
    add_region(buffer, sizeof *buffer, Region::variable, "the buffer for printf");
  }
  return buffer;
}

void serve_hostcalls() {
  HostcallBuffer& buffer = *static_cast<HostcallBuffer*>(hostcall_buffer());
  while (buffer.ready_stack) {
    const uint64_t index = buffer.ready_stack & buffer.index_mask;
    PacketHeader& header = buffer.headers[index];
    if (header.service != printf_service) unsupported("calls to the host other than printf");
    Group{nullptr, header.active_lanes}.each([&](int lane) { receive(buffer.payloads[index][lane]); });
    buffer.ready_stack = header.next;
    header.control &= ~1u;
  }
}

}  // namespace rocm_cpu
