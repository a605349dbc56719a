// Reports two accesses to the same bytes, of which one writes, that nothing orders. happens.h has the order within a
// launch, and operation.h that between launches, copies and the host.
#include "ending.h"
#include "happens.h"
#include "machine.h"
#include "race_messages.h"

namespace rocm_cpu {
namespace {

class RaceCheck : public Observer {
 public:
  explicit RaceCheck(Machine& machine) : machine_(machine) {}

 private:
  enum class Outcome { ordered, repeated, race };

  struct Running : LaunchOrder {
    uint32_t first_block, block_count;
    uint32_t horizon;  // All blocks before this one are of launches in its past.
    Operation* operation;
    std::unordered_map<const Block*, BlockOrder> blocks;
  };

  // An operation that has written a flag after a release fence.
  struct Signal {
    std::shared_ptr<Operation> from;
    bool to_system;
  };

  Machine& machine_;
  std::vector<PastLaunch> launches_;
  uint32_t next_block_ = 1;
  std::vector<size_t> known_to_stream_;  // For each stream, how many of the first launches are in its past.
  std::unordered_map<const Launch*, Running> running_;
  std::unordered_map<const void*, std::vector<Signal>> signals_;
  Running* launch_;
  BlockOrder* block_;

  void launch_begins(Launch& launch) override {
    Operation& operation = launch.operation;
    known_to_stream_.resize(std::max(known_to_stream_.size(), operation.stream + 1));
    size_t& known = known_to_stream_[operation.stream];
    while (known < launches_.size() && operation.past.has(*launches_[known].operation)) known++;
    if (known == launches_.size()) signals_ = {};
    launches_.push_back(
        {next_block_, operation.shared_from_this(), launch.call.kernel->name, launch.call.grid, launch.call.block});
    running_[&launch] = {{}, next_block_, uint32_t(launch.call.blocks()), launches_[known].first_block, &operation, {}};
    next_block_ += launch.call.blocks();
  }

  void launch_ends(Launch& launch) override { running_.erase(&launch); }

  void block_starts(Block& block) override {
    turn_begins(block);
    block_->start(*launch_, launch_->first_block + block.number, block.waves.size());
  }

  void turn_begins(Block& block) override {
    launch_ = &running_[&block.launch];
    block_ = &launch_->blocks[&block];
  }

  void barrier_opens(Block&) override { block_->pass_barrier(); }
  void fences(uint32_t flags) override { block_->fence(Block::lane().wave->number, flags); }

  const PastLaunch& launch_of(const Record& record) const {
    const auto is_before = [](uint32_t block, const PastLaunch& launch) { return block < launch.first_block; };
    return std::upper_bound(launches_.begin(), launches_.end(), record.moment.block, is_before)[-1];
  }

  // Words are counted from the start of the region.
  __attribute__((noinline)) static History& history_of(Region& region) {
    return region.history ? *region.history
                          : *(region.history = std::make_shared<History>(History{region.room() / 4 + 1}));
  }

  // Visits each word of an access with the bits for its bytes there, until that gives false.
  template <typename Visit>
  __attribute__((always_inline)) static void each_word(const Access& access, Visit visit) {
    for (uint64_t offset = access.offset(), end = offset + access.size; offset < end; offset = (offset | 3) + 1) {
      const uint64_t word = offset / 4;
      if (!visit(word, uint8_t(15 << offset % 4 & (end - 4 * word < 4 ? (1 << end % 4) - 1 : 15)))) return;
    }
  }

  static bool changes(const Access& access, uint64_t word, uint8_t bytes) {
    for (int i = 0; i < 4 && access.value; i++) {
      const uint64_t at = 4 * word + i - access.offset();
      const char* value = static_cast<const char*>(access.value);
      if (bytes >> i & 1 && access.address[at] != value[access.has(contract::fills) ? 0 : at]) return true;
    }
    return !access.value;
  }

  // Each device has its own variables, though at the same addresses.
  static bool are_apart(const Region& region, const Operation& one, const Operation& other) {
    return region.kind == Region::variable && one.device != other.device;
  }

  void accesses(const Access& access) override {
    const uint32_t wave = Block::lane().wave->number;
    if (access.has(contract::atomic | contract::uncached)) return synchronize(wave, access);
    if (!is_noted_at_once(wave, access)) check_lane(wave, access);
  }

  __attribute__((noinline)) void synchronize(uint32_t wave, const Access& access) {
    const bool writes = access.has(contract::writes);
    const bool reads = !writes || access.has(contract::awaits);
    if (access.has(contract::releases)) block_->fence(wave, access.flags & ~contract::acquires);
    if (reads) read_flag(wave, access);
    if (access.has(contract::acquires)) block_->fence(wave, access.flags & ~contract::releases);
    if (access.region->checked) check_lane(wave, access);
    if (writes) write_flag(wave, access);
  }

  // Between operations, and with the host, a flag orders all of the one that wrote it before all that follows.
  void read_flag(uint32_t wave, const Access& access) {
    block_->read_atomic(wave, access);
    Operation& own = *launch_->operation;
    if (access.region->is_for_host()) own.past.add(machine_.host_past);
    take_signals(access.address, own);
  }

  void take_signals(const void* address, Operation& own) {
    const auto found = signals_.find(address);
    if (found == signals_.end()) return;
    for (const auto& [from, to_system] : found->second) {
      if (from.get() != &own && (to_system || from->device == own.device)) own.past.add(*from);
    }
  }

  void write_flag(uint32_t wave, const Access& access) {
    if (!block_->write_atomic(wave, access)) return;
    Operation& own = *launch_->operation;
    const bool to_system = block_->waves[wave].releases_to_system;
    std::vector<Signal>& signals = signals_[access.address];
    const auto is_own = [&](const Signal& signal) { return signal.from->stream == own.stream; };
    const auto found = std::find_if(signals.begin(), signals.end(), is_own);
    (found == signals.end() ? signals.emplace_back() : *found) = {own.shared_from_this(), to_system};
    // The host's atomic reads are not seen, so it is taken to have looked.
    if (to_system && access.region->is_for_host()) machine_.host_past.add(own);
  }

  // Whether an access is ordered without any fence.
  __attribute__((always_inline)) bool is_plainly_after(uint32_t wave, const Record& record,
                                                       const Region& region) const {
    const uint32_t block = record.moment.block;
    if (block == block_->block) return record.moment.time < block_->barrier || record.wave == wave;
    if (block < launch_->horizon || region.kind == Region::shared) return true;
    return block - launch_->first_block >= launch_->block_count && is_in_past(record, region);
  }

  __attribute__((noinline)) bool is_in_past(const Record& record, const Region& region) const {
    const PastLaunch& launch = launch_of(record);
    return launch_->operation->past.has(*launch.operation) || are_apart(region, *launch_->operation, *launch.operation);
  }

  // What check_lane comes to for most accesses: one whole word, with no write and no more than reads in no order with
  // it.
  __attribute__((always_inline)) bool is_noted_at_once(uint32_t wave, const Access& access) {
    const Region& region = *access.region;
    History* history = region.history.get();
    const uint64_t word = access.offset() / 4;
    const bool writes = access.has(contract::writes);
    if (access.size != 4 || access.offset() % 4 || !history || history->user != launch_->first_block ||
        !history->beside_user.empty() || !history->records[writes][0])
      return false;
    for (const Record* others : history->rivals[writes]) {
      if (!is_plainly_after(wave, others[word], region)) return false;
    }
    Record& last = history->records[writes][0][word];
    __builtin_prefetch(&last + 8);
    const Moment now{block_->block, block_->waves[wave].time};
    if (!writes && !is_plainly_after(wave, last, region)) {
      if (!history->records[writes][1]) return false;
      Record& earlier = history->records[writes][1][word];
      if (last.moment.block != now.block || is_plainly_after(wave, earlier, region)) earlier = last;
    }
    last = {now, access.code, uint16_t(Block::lane().number), uint8_t(wave), 15, 0, false};
    return true;
  }

  __attribute__((noinline)) void check_lane(uint32_t wave, const Access& access) {
    Region& region = *access.region;
    History& history = region.history ? *region.history : history_of(region);
    if (history.user != launch_->first_block || !history.beside_user.empty()) check_beside_transfers(history, access);
    const int kind =
        access.has(contract::writes) * History::write + access.has(contract::atomic) * History::atomic_read;
    const Moment now{block_->block, block_->waves[wave].time};
    Record* const lasts = history.records[kind][0] ? history.records[kind][0] : history.make(kind, 0);
    Outcome outcome = Outcome::ordered;

    each_word(access, [&](uint64_t word, uint8_t bytes) {
      Record& last = lasts[word];
      const bool continues = last.moment.block == now.block && last.moment.time == now.time && last.wave == wave;
      if (kind == History::read && continues && !(bytes & ~last.bytes)) return true;
      if (outcome != Outcome::race) outcome = Outcome::ordered;
      for (const Record* others : history.rivals[History::writes(kind)]) {
        if (outcome == Outcome::race || is_plainly_after(wave, others[word], region)) continue;
        outcome = judge(history, word, kind, bytes, access);
        break;
      }
      if (History::is_atomic(kind) && access.has(contract::awaits)) history.forget_atomic_writes(word);
      if (!is_plainly_after(wave, last, region) && !(outcome == Outcome::repeated && !(last.bytes & ~bytes))) {
        // An access by another block is the harder one to order.
        Record& earlier = (history.records[kind][1] ? history.records[kind][1] : history.make(kind, 1))[word];
        if (last.moment.block != now.block || is_plainly_after(wave, earlier, region)) earlier = last;
      }
      last = {now,
              access.code,
              uint16_t(Block::lane().number),
              uint8_t(wave),
              uint8_t(continues ? bytes | last.bytes : bytes),
              uint8_t(scope_of(access.flags) / contract::block_scope),
              outcome == Outcome::repeated};
      return true;
    });
  }

  // Plain writes come first, as one of the same value excuses the rest.
  __attribute__((noinline)) Outcome judge(const History& history, uint64_t word, int kind, uint8_t bytes,
                                          const Access& access) {
    const uint32_t wave = Block::lane().wave->number;
    for (int other : {History::write, History::read, History::atomic_write, History::atomic_read}) {
      if (!History::writes(kind) && !History::writes(other)) continue;
      for (int age : {0, 1}) {
        const Record* record = history.find(other, age, word);
        if (!record || !(record->bytes & bytes) || is_plainly_after(wave, *record, *access.region)) continue;
        const bool in_block = record->moment.block == block_->block;
        const bool both_atomic = History::is_atomic(kind) && History::is_atomic(other);
        const uint32_t scope = std::min(record->scope * contract::block_scope, scope_of(access.flags));
        if (both_atomic && scope >= (in_block ? contract::block_scope : contract::device_scope)) continue;
        if (block_->has_learnt(wave, *record, access.has(contract::atomic | contract::uncached))) continue;
        if (History::writes(kind) && History::writes(other) && !changes(access, word, record->bytes & bytes)) {
          return Outcome::repeated;
        }
        if (record->is_repeated && !History::writes(kind)) continue;
        const PastLaunch& launch = launch_of(*record);
        report_race(access, launch.describe(*record, History::writes(other)),
                    both_atomic                                    ? Race::scopes
                    : in_block                                     ? Race::waves
                    : launch.operation.get() == launch_->operation ? Race::blocks
                                                                   : Race::streams);
        return Outcome::race;
      }
    }
    return Outcome::ordered;
  }

  __attribute__((noinline)) void check_beside_transfers(History& history, const Access& access) {
    Operation& own = *launch_->operation;
    if (std::exchange(history.user, launch_->first_block) != launch_->first_block) {
      history.add(own, machine_.host_past);
    }
    for (const History::Transfer& transfer : history.beside_user) {
      if (!transfer.conflicts(access) || own.past.has(*transfer.operation) ||
          are_apart(*access.region, own, *transfer.operation))
        continue;
      // A kernel may wait for a flag that a copy sets.
      if (access.has(contract::atomic) && !access.has(contract::writes)) return own.past.add(*transfer.operation);
      return report_race(access, describe(transfer), Race::streams);
    }
  }

  void transfers(const Access& access) override {
    if (!access.region || !access.region->checked) return;
    Operation& own = *machine_.operation;
    // A copy may look at a flag that a kernel sets.
    if (!access.has(contract::writes)) take_signals(access.address, own);
    History& history = history_of(*access.region);
    check_outside_kernels(history, access, own.past, &own);
    history.add(own, access, machine_.host_past);
  }

  void host_accesses(const Access& access) override {
    const Region& region = *access.region;
    if (!region.history || access.has(contract::atomic) || !region.is_for_host() ||
        !region.holds(access.address, access.size))
      return;
    check_outside_kernels(*region.history, access, machine_.host_past, nullptr);
  }

  // The operation is null for the host.
  void check_outside_kernels(const History& history, const Access& access, const Past& past, const Operation* own) {
    const auto is_beside = [&](const Operation& other) {
      return &other != own && !past.has(other) && !(own && are_apart(*access.region, *own, other));
    };
    const bool writes = access.has(contract::writes);
    const auto is_same_write = [&] {
      bool same = true;
      each_word(access, [&](uint64_t word, uint8_t bytes) { return same = !changes(access, word, bytes); });
      return same;
    };
    for (const History::Transfer& transfer : history.transfers) {
      if (!is_beside(*transfer.operation) || !transfer.conflicts(access)) continue;
      if (!(writes && transfer.writes && is_same_write())) return report_race(access, describe(transfer), own);
    }
    if (std::none_of(history.launches.begin(), history.launches.end(), [&](auto& each) { return is_beside(*each); }))
      return;
    each_word(access, [&](uint64_t word, uint8_t bytes) {
      for (int kind = 0; kind < History::kinds; kind++) {
        // A copy may set a flag for which a kernel waits.
        if (!History::writes(kind) && (!writes || History::is_atomic(kind))) continue;
        for (int age : {0, 1}) {
          const Record* record = history.find(kind, age, word);
          if (!record || !(record->bytes & bytes) || !is_beside(*launch_of(*record).operation)) continue;
          if (writes && History::writes(kind) && !changes(access, word, record->bytes & bytes)) continue;
          report_race(access, launch_of(*record).describe(*record, History::writes(kind)), own);
          return false;
        }
      }
      return true;
    });
  }
};

}  // namespace

Observer* new_race_check(Machine& machine) { return new RaceCheck(machine); }

}  // namespace rocm_cpu
