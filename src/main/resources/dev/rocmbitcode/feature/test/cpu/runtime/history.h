// The earlier accesses to a region, as far as a later one could race with them.
#pragma once

#include <deque>

#include "observer.h"

namespace rocm_cpu {

// A point in the life of a wave. The blocks of all launches are numbered from 1, and each counts its own time.
struct Moment {
  uint32_t block, time;
};

// A lane's access to one word of four bytes.
struct Record {
  Moment moment;
  Code code;
  uint16_t thread;
  uint8_t wave;
  uint8_t bytes : 4;  // A bit for each.
  uint8_t scope : 2;
  bool is_repeated : 1;  // Whether it wrote what another had written, in no order with that.
};

struct History {
  enum Kind { read, write, atomic_read, atomic_write, kinds };
  static bool writes(int kind) { return kind & write; }
  static bool is_atomic(int kind) { return kind & atomic_read; }

  // Rows of a stream's copy or fill, each a pitch after the one before.
  struct Transfer {
    std::shared_ptr<Operation> operation;
    bool writes;
    uint64_t offset, width, pitch, rows;

    bool conflicts(const Access& access) const {
      const uint64_t start = access.offset(), row = start < offset + width ? 0 : (start - offset - width) / pitch + 1;
      return (writes || access.has(contract::writes)) && row < rows && offset + row * pitch < start + access.size;
    }
  };

  const uint64_t words;
  // For each kind and word, the last access, and an earlier one that is in no order with it. Each array is made when
  // it is first needed.
  Record* records[kinds][2] = {};
  // Of those arrays, the ones that a read must be ordered after, and the ones for a write.
  std::vector<const Record*> rivals[2] = {};
  std::vector<std::shared_ptr<char>> pages = {};
  // Those that the host has not waited for.
  std::deque<Transfer> transfers = {};
  std::vector<std::shared_ptr<Operation>> launches = {};
  // The launch that last used the region, and the transfers that are in no order with it.
  uint32_t user = 0;
  std::vector<Transfer> beside_user = {};

  // A launch begins to use the region. Its stream's earlier launches are in its past.
  void add(Operation& launch, const Past& of_the_host) {
    const auto is_over = [&](auto& other) { return other->stream == launch.stream || of_the_host.has(*other); };
    launches.erase(std::remove_if(launches.begin(), launches.end(), is_over), launches.end());
    launches.push_back(launch.shared_from_this());
    beside_user.clear();
    for (const Transfer& transfer : transfers) {
      if (!launch.past.has(*transfer.operation)) beside_user.push_back(transfer);
    }
  }

  void add(Operation& operation, const Access& row, const Past& of_the_host) {
    constexpr size_t most_transfers = 256;
    user = 0;
    while (!transfers.empty() && (of_the_host.has(*transfers[0].operation) || transfers.size() > most_transfers)) {
      transfers.pop_front();
    }
    const Transfer now{operation.shared_from_this(), row.has(contract::writes), row.offset(), row.size, row.size, 1};
    Transfer* last = transfers.empty() ? nullptr : &transfers.back();
    if (last && last->operation == now.operation && last->writes == now.writes && last->offset < now.offset) {
      if (last->rows == 1) last->pitch = now.offset - last->offset;
      if (now.offset == last->offset + last->rows * last->pitch) return void(last->rows++);
    }
    transfers.push_back(now);
  }

  Record* find(int kind, int age, uint64_t word) const {
    return records[kind][age] ? records[kind][age] + word : nullptr;
  }

  __attribute__((noinline)) Record* make(int kind, int age) {
    Record* made = reinterpret_cast<Record*>(pages.emplace_back(zero_pages(words * sizeof(Record))).get());
    if (writes(kind)) rivals[0].push_back(made);
    rivals[1].push_back(made);
    return records[kind][age] = made;
  }

  // An atomic operation that sees a value comes after those that made it.
  void forget_atomic_writes(uint64_t word) {
    for (Record* all : records[atomic_write]) {
      if (all && all[word].bytes) all[word] = {};
    }
  }
};

}  // namespace rocm_cpu
