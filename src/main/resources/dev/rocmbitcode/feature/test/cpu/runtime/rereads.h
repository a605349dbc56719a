// Tells which reads of shared memory the checks need not hear of, and opens their windows.
//
// Take a word that is set, between two barriers, while nothing writes it. A wave that reads it again can be in no race
// that its first read is not in. Nor can a third wave, since any write is in a race with one of the first two.
#pragma once

#include "observer.h"

namespace rocm_cpu {

class Rereads {
 public:
  // Call it at each barrier, and when another block runs.
  void forget() {
    round_ += 64;
    close();
  }

  // Call it when another wave runs.
  void close() {
    for (Window* window : open_) window->count = 0;
    open_.clear();
  }

  // Whether an access is such a read.
  __attribute__((always_inline)) bool has(const Access& access, uint32_t wave) const {
    if (!is_plain_read(access) || !access.region->readers) return false;
    const uint64_t* first = readers(*access.region) + access.offset() / 4;
    for (uint64_t i = 0; i < access.size / 4; i++) {
      if (!is_known(first[i], wave)) return false;
    }
    return true;
  }

  // Call it when the checks have heard of an access. It tells whether the same again would be such a read.
  __attribute__((always_inline)) bool note(const Access& access, uint32_t wave) {
    Region& region = *access.region;
    if (!region.readers) region.readers = zero_pages(2 * region.room() + 8);
    uint64_t *word = readers(region) + access.offset() / 4,
             *end = readers(region) + (access.offset() + access.size + 3) / 4;
    if (access.has(contract::writes)) {
      std::fill(word, end, 0);
      close();
    }
    const uint32_t* unset = &slot<uint32_t>(contract::shadow_slot);
    if (!is_plain_read(access) || std::any_of(unset, unset + (end - word), [](uint32_t bits) { return bits; }))
      return false;
    for (; word != end; word++) *word = *word >= round_ && *word != round_ + 1 + wave ? round_ : round_ + 1 + wave;
    return true;
  }

  // Lets the words around such a read go ahead. Lanes mostly read side by side, so the window grows upwards.
  void open(Window& window, const Access& access, uint32_t wave) {
    constexpr uint64_t most_words = 32;
    const uint64_t* words = readers(*access.region);
    const uintptr_t address = uintptr_t(access.address);
    uint64_t end = (access.offset() + access.size) / 4;
    for (const uint64_t limit = std::min(end + most_words, access.region->size / 4);
         end < limit && is_known(words[end], wave);)
      end++;
    if (!window.count) open_.push_back(&window);
    if (!window.count || address - window.start >= window.count + access.size) window.start = address;
    window.count = access.region->start + 4 * end - access.size - window.start + 1;
  }

 private:
  // A word has this if two waves have read it, and this plus one more than a wave's number if only that has.
  uint64_t round_ = 0;
  std::vector<Window*> open_;

  static uint64_t* readers(const Region& region) { return reinterpret_cast<uint64_t*>(region.readers.get()); }
  static bool is_plain_read(const Access& access) {
    return access.flags == contract::shadowed && (access.offset() | access.size) % 4 == 0;
  }
  bool is_known(uint64_t word, uint32_t wave) const { return word == round_ || word == round_ + 1 + wave; }
};

}  // namespace rocm_cpu
