#include "hostcall.h"

#include <cstdio>
#include <cstring>
#include <string>

#include "block.h"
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

Hostcalls::Hostcalls() {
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

void Hostcalls::serve() {
  constexpr uint32_t printf_service = 2;
  while (ready_stack_) {
    const uint64_t index = ready_stack_ & index_mask_;
    Header& header = headers_[index];
    if (header.service != printf_service) unsupported("calls to the host other than printf");
    Group{nullptr, header.active_lanes}.each([&](int lane) { receive(payloads_[index][lane]); });
    ready_stack_ = header.next;
    header.control &= ~1u;
  }
}

}  // namespace rocm_cpu
