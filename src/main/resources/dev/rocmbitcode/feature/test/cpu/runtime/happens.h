// What the memory model promises of the order of accesses within one launch.
//
// A wave is one thread here, as its lanes are in step. A barrier orders all of a block. Beyond that, a release fence
// makes a fact of all that the wave has done, an atomic write carries it, and an atomic read with an acquire fence
// learns it. What a wave knows is a node in a graph of facts, so passing it on takes no time, however much it is.
#pragma once

#include <queue>
#include <unordered_map>

#include "history.h"

namespace rocm_cpu {

// All that a block did before a barrier, and all that one of its waves did up to a time.
struct Fact {
  uint32_t block, barrier, wave, time;

  bool covers(const Record& record) const {
    return record.moment.block == block &&
           (record.moment.time < barrier || (record.wave == wave && record.moment.time <= time));
  }
};

class Facts {
 public:
  using Set = uint32_t;  // 0 is the empty one.

  Set add(Set set, const Fact& fact) { return make(set, 0, fact); }
  Set join(Set one, Set other) { return !one || one == other ? other : !other ? one : make(one, other, {}); }
  bool cover(Set set, const Record& record);

 private:
  struct Node {
    Set parts[2];
    Fact fact;
    uint32_t newest_block, last_search;
  };

  std::vector<Node> nodes_{1};
  // The search goes on where it stopped, for as long as the same set is asked about.
  Set searched_ = 0;
  uint32_t searches_ = 0;
  std::priority_queue<std::pair<uint32_t, Set>> pending_;
  std::unordered_multimap<uint32_t, Fact> found_;

  Set make(Set one, Set other, const Fact& fact);
  void visit(Set set);
};

// The facts that have been released to each address.
class Releases {
 public:
  void give(Facts& facts, const void* address, Facts::Set set);
  // Nothing, if the taker has just had the same.
  Facts::Set take(const void* address, uint64_t taker);
  void clear() {
    if (!held_.empty()) held_ = {};
  }

 private:
  struct Held {
    Facts::Set all, last;
    uint64_t taker;
  };

  std::unordered_map<const void*, Held> held_;
};

struct LaunchOrder {
  Facts facts;
  Releases releases;
};

class BlockOrder {
 public:
  // What a fence has released. It becomes a set when an atomic write needs it.
  struct Release {
    Fact fact;
    Facts::Set base, set;
  };

  struct OfWave {
    uint32_t time;
    // What is ordered before its plain accesses, and before those that pass by the caches.
    Facts::Set acquired, seen;
    Release to_block, to_device;
    bool releases_to_system;
    // A full fence before an atomic operation also serves as the one after it, as in HIP's own samples.
    bool has_fenced;
  };

  uint32_t block, barrier;
  std::vector<OfWave> waves;

  void start(LaunchOrder& launch, uint32_t number, size_t wave_count);
  void pass_barrier();
  void fence(uint32_t wave, uint32_t flags);
  void read_atomic(uint32_t wave, const Access& access);
  // Tells whether it has released something beyond the block.
  bool write_atomic(uint32_t wave, const Access& access);

  bool has_learnt(uint32_t wave, const Record& record, bool passes_caches) const {
    return launch_->facts.cover(passes_caches ? waves[wave].seen : waves[wave].acquired, record);
  }

 private:
  LaunchOrder* launch_;
  uint32_t time_;
  Releases releases_;

  Facts::Set set_of(Release& release);
};

inline uint32_t scope_of(uint32_t flags) { return flags & contract::system_scope; }

}  // namespace rocm_cpu
