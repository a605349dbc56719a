// What is said of a race.
#pragma once

#include "ending.h"
#include "history.h"

namespace rocm_cpu {

// The earlier of two accesses. Its words are put together only for a race that is new.
struct Rival {
  uint64_t key;
  std::function<Note()> note;
};

struct PastLaunch {
  uint32_t first_block;
  std::shared_ptr<Operation> operation;
  const char* kernel;
  Triple grid, block;

  Rival describe(const Record& record, bool writes) const {
    return {record.code, [this, &record, writes] {
              const std::string thread =
                  name_thread(index_of(record.moment.block - first_block, grid), index_of(record.thread, block));
              return Note{format("a %s by kernel %s, %s", writes ? "write" : "read", readable(kernel), thread.c_str()),
                          {{record.code}}};
            }};
  }
};

inline Rival describe(const History::Transfer& transfer) {
  const Trace& call = transfer.operation->call;
  return {call.key(), [&] { return Note{transfer.writes ? "a write by a copy or a fill" : "a read by a copy", call}; }};
}

// What the two accesses are made by, or that both are atomic.
enum class Race { waves, blocks, streams, host, scopes };

inline void report_race(const Access& access, const Rival& rival, Race race, const Operation* transfer = nullptr) {
  static constexpr const char* remedies[] = {
      "Put a __syncthreads() between them, or make both atomic.",
      ("Make both atomic, or order them by an atomic flag with a __threadfence() on each side. A barrier or a fence "
       "for "
       "one block is not enough."),
      "Put both in one stream, or order the streams by an event or by a call that waits.",
      "Wait for the stream first. A flag for the host needs a __threadfence_system() before it.",
      "Both are atomic, but the scope of one leaves out the other thread. Widen it."};
  const uint64_t key = (transfer ? transfer->call.key() : uint64_t(access.code) << 32) ^ rival.key;
  hazard("races", key, [&](Finding& finding) {
    const char* who = Block::running ? "it " : transfer ? "A copy or a fill " : "The host ";
    Note other = rival.note();
    other.text = "The other is " + other.text;
    finding = {finding.check, who + access.describe() + ", in a race with another access.", access.region->notes(),
               remedies[int(race)], transfer ? &transfer->call : nullptr};
    finding.notes.insert(finding.notes.begin(), other);
  });
}

inline void report_race(const Access& access, const Rival& rival, const Operation* transfer) {
  report_race(access, rival, transfer ? Race::streams : Race::host, transfer);
}

}  // namespace rocm_cpu
