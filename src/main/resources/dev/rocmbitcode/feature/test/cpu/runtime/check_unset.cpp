// Reports the use of a value that nothing has set. Device code keeps a shadow of each value, with a 1 for each unset
// bit. This keeps the shadow of memory.
#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

// The shadow of some bytes. It is kept inverted for memory that is unset when new, so that both kinds start as zeros.
struct Shadow {
  char* bytes = nullptr;  // Null for memory that has none, and counts as set.
  char inverted = 0;
  const Region* of_the_host = nullptr;
  const char* address = nullptr;

  // Nearly always true, and then there is nothing more to do for a read.
  __attribute__((always_inline)) bool is_surely_set(uint64_t size) const {
    if (size % 4 || (!bytes && !of_the_host)) return !bytes && !of_the_host;
    for (uint64_t i = 0; i < size; i += 4) {
      uint32_t word;
      std::memcpy(&word, (bytes ? bytes : address) + i, 4);
      if (bytes ? word != uint32_t(int8_t(inverted)) : word == 0x01010101u * garbage) return false;
    }
    return true;
  }

  char get(uint64_t i) const { return bytes ? bytes[i] ^ inverted : of_the_host && is_new(address + i) ? -1 : 0; }

  // Not all of the host's writes are seen, so its memory is unset where eight bytes still hold what it was filled with.
  bool is_new(const char* place) const {
    const char* first = place - uintptr_t(place) % 8;
    const char* end = std::min(first + 8, static_cast<const char*>(of_the_host->address()) + of_the_host->size);
    return std::all_of(first, end, [](char byte) { return byte == garbage; });
  }
};

// A write of an unset value to the device's memory, which matters only if the host gets it.
struct BadResult {
  Code code;
  uint32_t size;
  const char* kernel;
  Triple block, thread;
  std::vector<Note> source;
};

class UnsetCheck : public Observer {
 public:
  explicit UnsetCheck(Machine& machine) : machine_(machine) {
    machine.stacks.shadow = zero_pages(machine.stacks.whole().count);
  }

 private:
  static constexpr size_t most_results = 1 << 16;
  static constexpr char remedy[] = "Give it a value first. New memory is not zero on a GPU.";
  Machine& machine_;
  std::map<const char*, BadResult> results_;

  static void make_shadow(Region& region) { region.shadow = zero_pages(region.room()); }

  __attribute__((always_inline)) static Shadow shadow_in(Region* region, const char* address) {
    if (!region || !region->checked || region->kind == Region::registered || region->kind == Region::freed) return {};
    if (region->is_for_host()) return {nullptr, 0, region, address};
    if (!region->shadow) make_shadow(*region);
    return {region->shadow.get() + (uintptr_t(address) - region->start),
            char(region->kind == Region::variable ? 0 : -1)};
  }

  Shadow own_shadow(const char* address, uint64_t size) const {
    const Stacks& stacks = machine_.stacks;
    const bool is_own = stacks.is_own(address, Block::lane()) && stacks.is_own(address + size - 1, Block::lane());
    return {is_own ? stacks.shadow_of(address) : nullptr};
  }

  void array_begins(const char* start, uint64_t size, bool is_set) override {
    if (char* bytes = own_shadow(start, size).bytes) std::memset(bytes, is_set ? 0 : -1, size);
  }

  void accesses(const Access& access) override { follow(access, shadow_in(access.region, access.address)); }
  void accesses_own(const Access& access) override { follow(access, own_shadow(access.address, access.size)); }

  __attribute__((always_inline)) void follow(const Access& access, const Shadow& memory) {
    if (access.has(contract::copies)) return copy(access, memory);
    if (!access.has(contract::shadowed)) return access.has(contract::writes) ? set(access, memory) : void();
    const Shadow of_value{rocm_cpu_running.slots[contract::shadow_slot]};
    if (!memory.is_surely_set(access.size) || (access.has(contract::writes) && !of_value.is_surely_set(access.size)))
      exchange(access, memory);
  }

  // Gives memory the shadow of what is written, and the slot that of what is read.
  void exchange(const Access& access, const Shadow& memory) {
    char* value = rocm_cpu_running.slots[contract::shadow_slot];
    const bool writes = access.has(contract::writes), combines = access.has(contract::combines);
    const char* forced = access.has(contract::forces) ? rocm_cpu_running.slots[contract::value_slot] : nullptr;
    char read = 0, written = 0;
    for (uint64_t i = 0; i < access.size; i++) {
      const char old = writes && !combines ? 0 : memory.get(i),
                 now = writes ? value[i] | (old & ~(forced ? forced[i] : 0)) : 0;
      if (writes && memory.bytes) memory.bytes[i] = now ^ memory.inverted;
      read |= value[i] = old;
      written |= now;
    }
    if (read) note_read(access.code, access.region);
    if (writes && access.region && access.region->kind != Region::shared) {
      // Of several that add to a result, the first is to blame.
      if (!results_.empty() && !combines) forget(access);
      if (written && access.has(contract::result)) write_result(access);
    }
  }

  static void note_read(Code code, const Region* region) {
    Block::lane().note_unset(code, region ? region->name : "one of its own variables", region);
  }

  void set(const Access& access, const Shadow& memory) {
    if (memory.bytes) std::memset(memory.bytes, memory.inverted, access.size);
  }

  void forget(const Access& access) {
    results_.erase(results_.lower_bound(access.address), results_.lower_bound(access.address + access.size));
  }

  void copy(const Access& access, const Shadow& to) {
    const char* start = static_cast<const char*>(access.value);
    Region* region = machine_.memory.at(start);
    const Shadow from = region || !Block::running ? shadow_in(region, start) : own_shadow(start, access.size);
    if (!results_.empty()) move_results(access, from);
    if (!to.bytes) return;
    if (!from.bytes && !from.of_the_host) return set(access, to);
    char unset = 0;
    for (uint64_t done = 0; done < access.size; done++) {
      const uint64_t i = access.address > start ? access.size - 1 - done : done;
      const char bits = from.get(i);
      unset |= bits;
      // Writing what is there would make an untouched page take room.
      if (to.get(i) != bits) to.bytes[i] = bits ^ to.inverted;
    }
    if (unset && Block::running && region) note_read(access.code, region);
  }

  void transfers(const Access& access) override {
    if (access.has(contract::writes)) follow(access, shadow_in(access.region, access.address));
  }

  // The host's own write to the device's memory is a finding of another check.
  void host_accesses(const Access& access) override {
    if (!access.region->holds(access.address, access.size)) return;
    if (access.has(contract::writes)) set(access, shadow_in(access.region, access.address));
  }

  static std::vector<Note> source() {
    const Lane& lane = Block::lane();
    if (!lane.unset_code) return {{"It has read none from memory, so that is a local variable's.", {}}};
    std::vector<Note> notes = lane.unset_region ? lane.unset_region->notes() : std::vector<Note>{};
    notes.insert(notes.begin(), {format("The last unset value that it read was from %s", readable(lane.unset_source)),
                                 {{lane.unset_code}}});
    return notes;
  }

  void uses_unset(const char* purpose, Code code) override {
    hazard("unset", code, [&](Finding& finding) {
      finding = {finding.check, format("a value that nothing has set decides %s.", purpose), source(), remedy};
    });
  }

  void write_result(const Access& access) {
    if (access.region->is_for_host()) {
      uses_unset("a result", access.code);
    } else if (results_.size() < most_results && !results_.count(access.address)) {
      const Block& block = *Block::running;
      results_[access.address] = {access.code, uint32_t(access.size), block.launch.call.kernel->name,
                                  block.index, Block::lane().thread,  source()};
    }
  }

  void move_results(const Access& access, const Shadow& from) {
    const char* start = static_cast<const char*>(access.value);
    const bool to_host = !Block::running && (!access.region || access.region->is_for_host());
    const std::vector<std::pair<const char*, BadResult>> moved(results_.lower_bound(start),
                                                               results_.lower_bound(start + access.size));
    forget(access);
    for (const auto& [address, result] : moved) {
      char unset = 0;
      for (uint64_t i = address - start, end = std::min(access.size, i + result.size); i < end; i++)
        unset |= from.get(i);
      if (unset && to_host) report(result);
      if (unset && !to_host && access.region) results_[access.address + (address - start)] = result;
    }
  }

  void report(const BadResult& result) {
    const Trace place{{result.code}};
    hazard("unset", result.code, [&](Finding& finding) {
      finding = {finding.check,
                 format("Kernel %s, %s: a value that nothing has set decides a result.", readable(result.kernel),
                        name_thread(result.block, result.thread).c_str()),
                 result.source, remedy, &place};
      finding.notes.push_back({"The result is copied to the host", machine_.operation->call});
    });
  }
};

}  // namespace

Observer* new_unset_check(Machine& machine) { return new UnsetCheck(machine); }

}  // namespace rocm_cpu
