// Tells a block that is waiting from one that is working, by whether it keeps reading the same values.
#pragma once

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <vector>

namespace rocm_cpu {

class Polls {
 public:
  struct Verdict {
    uint32_t repeats;  // How many lanes saw what an earlier step had seen.
    bool news;
  };

  // A lane is about to access an address. It polls if the access is atomic or volatile.
  void note(const void* address, uint64_t size, bool polls, bool shared) {
    polled_ = true;
    if (steps_ < first_steps) return;
    const Sighting now = sight(address, size);
    if (seen_.size() > most_sightings) seen_.clear();
    Sighting& last = seen_[address];
    if (last.address != address || last.value != now.value) {
      step_.news = true;
    } else if (polls && (last.step != now.step || step_.repeats)) {
      step_.repeats++;
      if (!shared && last.step != now.step && awaited_.size() < most_awaited) awaited_.push_back(now);
    }
    last = now;
  }

  // Says what the lanes have seen in the step that has just ended.
  Verdict end_step() {
    if (!polled_) return {};
    const Verdict verdict = steps_++ < first_steps ? Verdict{0, true} : step_;
    step_ = {};
    polled_ = false;
    return verdict;
  }

  void begin_turn() { awaited_.clear(); }

  // Whether something that it kept reading in its last turn has changed since.
  bool is_woken() const {
    for (const Sighting& seen : awaited_) {
      if (sight(seen.address, seen.size).value != seen.value) return true;
    }
    return false;
  }

  void clear() {
    if (steps_ >= first_steps) seen_ = {};
    steps_ = 0;
  }

 private:
  // Most blocks end within so many steps, and keeping track of them would only cost time.
  static constexpr uint64_t first_steps = 64, most_sightings = 1 << 16, most_awaited = 1024;

  struct Sighting {
    const void* address;
    uint64_t size, value, step;
  };

  std::unordered_map<const void*, Sighting> seen_;
  std::vector<Sighting> awaited_;
  uint64_t steps_ = 0;
  Verdict step_{};
  bool polled_ = false;

  Sighting sight(const void* address, uint64_t size) const {
    uint64_t words[2] = {};
    std::memcpy(words, address, std::min<uint64_t>(size, sizeof words));
    return {address, size, words[0] + words[1] * 0x9e3779b97f4a7c15, steps_};
  }
};

}  // namespace rocm_cpu
