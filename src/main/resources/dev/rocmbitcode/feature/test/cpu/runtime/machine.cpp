#include "machine.h"

#include <cstdio>
#include <thread>

#include "ending.h"

// How many devices there are, unless the environment says. MissingCalls.java defines it.
extern "C" const int rocm_cpu_device_count;

namespace rocm_cpu {
namespace {

using namespace std::chrono_literals;

// Waiting is counted in lanes that read the same value again, and a wave's turn costs as much as some lanes.
constexpr uint64_t cost_of_a_turn = 8, short_patience = 20000, long_patience = 10000000;
// For how long the host is expected back, or a function of the program's to return, before the work goes on alone.
constexpr auto short_while = 200ms;
constexpr auto patience_with_the_host = 10s;

template <typename Visit>
void each_variable(Visit visit) {
  size_t offset = 0;
  for (uint32_t i = 0; i < rocm_cpu_module.symbol_count; i++) {
    const Symbol& symbol = rocm_cpu_module.symbols[i];
    if (symbol.kind != contract::variable_symbol) continue;
    visit(static_cast<char*>(symbol.address), symbol.size, offset);
    offset += symbol.size;
  }
}

void save_variables(Device& device) {
  device.variables.clear();
  each_variable(
      [&](char* place, size_t size, size_t) { device.variables.insert(device.variables.end(), place, place + size); });
}

}  // namespace

Machine::Machine() {
  const char* count = std::getenv(contract::devices);
  for (int i = 0; i < (count ? std::atoi(count) : rocm_cpu_device_count); i++) {
    Device& device = *devices.emplace_back(new Device{i});
    streams.push_back(&device.null_stream);
    memory.add(device.heap, sizeof device.heap, Region::variable, "the heap for malloc")->checked = false;
  }
  const char* wanted = std::getenv(contract::checks);
  for (const auto& check : all_checks) {
    if (wanted && std::strcmp(wanted, "all") && !std::strstr(wanted, check.name)) continue;
    if (check.watches_memory && !rocm_cpu_module.is_watched) continue;
    checks_.push_back(check.make(*this));
    if (check.watches_memory) *std::find(memory_checks_, std::end(memory_checks_), nullptr) = checks_.back();
  }
  checks_.push_back(new_coverage_writer(*this));
}

Machine::Visit::Visit(bool is_call) : is_call(is_call) {
  Machine& machine = only();
  machine.visitors_at_the_door_++;
  machine.mutex_.lock();
  machine.visitors_at_the_door_--;
}

Machine::Visit::~Visit() {
  Machine& machine = only();
  if (machine.has_own_thread_ && is_call) machine.last_visit_ = Time::now();
  machine.mutex_.unlock();
}

void Machine::move_in(Device& device) {
  if (device_in_place_ == &device || devices.size() == 1) return;
  if (device_in_place_) {
    save_variables(*device_in_place_);
    each_variable([&](char* place, size_t size, size_t offset) {
      // A constant is the same on all devices, and cannot be written.
      if (std::memcmp(place, &device.variables[offset], size)) std::memcpy(place, &device.variables[offset], size);
    });
  } else {
    for (Device* each : devices) save_variables(*each);
  }
  device_in_place_ = &device;
}

void Machine::note_waiting(uint64_t lanes) {
  waits_since_completion_ += lanes + cost_of_a_turn;
  waits_since_progress_ += lanes + cost_of_a_turn;
}

void Machine::note_progress() {
  progress_++;
  waits_since_progress_ = idle_rounds_ = 0;
  suspicion_ = 0;
  counting_ = false;
}

void Machine::note_completion() {
  note_progress();
  waits_since_completion_ = 0;
}

bool Machine::has_work() const {
  return std::any_of(streams.begin(), streams.end(), [](const Stream* stream) { return !stream->is_empty(); });
}

// Tells whether anything ran. A block that waits is left alone until its value changes, or nothing else goes on.
bool Machine::run_round() {
  const uint64_t progress = progress_, waits = waits_since_progress_;
  const bool all = idle_rounds_ > 0;
  for (size_t i = 0; i < streams.size(); i++) streams[i]->advance(*this, all);
  // HIP's hipStreamDestroy waits for the stream.
  const auto is_gone = [&](const Stream* stream) {
    if (!stream->destroyed || !stream->is_empty()) return false;
    if (stream->end().last) host_past.add(*stream->end().last);
    return true;
  };
  streams.erase(std::remove_if(streams.begin(), streams.end(), is_gone), streams.end());
  if (progress_ == progress && idle_rounds_++ == 0) stalled_since_ = Time::now();
  const bool ran = !all || progress_ != progress || waits_since_progress_ != waits;
  if (visitors_at_the_door_ && has_work()) sleep(20us);
  return ran;
}

void Machine::sleep(Time::duration time) { changed_.wait_for(mutex_, time); }

// Sleeps after some waiting, so that a waiting kernel's clock goes about as fast as the host's.
void Machine::pause() {
  for (const uint64_t start = waits_since_progress_;
       idle_rounds_ && waits_since_progress_ < start + short_patience / 10 && run_round();) {
  }
  if (idle_rounds_) sleep(100us);
}

Mark Machine::submit(Stream& stream, Work work, std::vector<Mark> after) {
  const Stream& null_stream = stream.device.null_stream;
  for (const Stream* other : streams) {
    const bool ordered = &stream == &null_stream ? other->blocks : stream.blocks && other == &null_stream;
    if (ordered && &other->device == &stream.device && other != &stream) after.push_back(other->end());
  }
  stream.add(std::move(work), std::move(after), host_past);
  host_is_after_all = false;
  const Mark end = stream.end();
  catch_up();
  return end;
}

void Machine::note_reached(const Mark& mark) {
  if (mark.last) host_past.add(*mark.last);
  host_is_after_all = std::all_of(streams.begin(), streams.end(), [&](const Stream* stream) {
    return !stream->end().last || host_past.has(*stream->end().last);
  });
}

void Machine::catch_up() {
  waits_since_completion_ = 0;
  while (has_work() && waits_since_completion_ < short_patience) {
    if (run_round()) continue;
    if (!host_functions_ || Time::now() - last_host_function_ > short_while) break;
    sleep(1ms);
  }
  if (has_own_thread_ || !has_work()) return;
  has_own_thread_ = true;
  std::thread([this] { work_alone(); }).detach();
  // HIP waits for the devices when a program ends.
  std::atexit([] {
    const Visit visit;
    for (const Device* device : only().devices) only().wait_for(*device);
  });
}

void Machine::call_on_host(std::function<void()> function, std::function<void()> then) {
  host_functions_++;
  last_host_function_ = Time::now();
  std::thread([=] {
    function();
    const Visit visit;
    then();
    host_functions_--;
    note_progress();
    changed_.notify_all();
  }).detach();
}

void Machine::wait_for(Mark mark) {
  const auto own = awaited_.insert(awaited_.end(), mark);
  bool alone = false;
  while (!mark.is_reached()) {
    if (run_round() && waits_since_progress_ < short_patience) {
      alone = false;
      continue;
    }
    // The last thread may have changed something just before it ended, so the count starts again.
    if (!alone && (alone = is_alone())) waits_since_progress_ = short_patience;
    judge_stall(alone);
    if (!alone && !mark.is_reached()) pause();
  }
  awaited_.erase(own);
  note_reached(mark);
}

void Machine::wait_for(const Device& device) {
  std::vector<Mark> ends;
  for (const Stream* stream : streams) {
    if (&stream->device == &device) ends.push_back(stream->end());
  }
  for (Mark end : ends) wait_for(end);
}

void Machine::work_alone() {
  mutex_.lock();
  while (true) {
    const uint64_t progress = progress_;
    const bool due = awaited_.empty() && has_work();
    const bool woken = std::any_of(streams.begin(), streams.end(), [](Stream* stream) { return stream->can_go_on(); });
    if (!due || (!woken && Time::now() - last_visit_ < short_while)) {
      sleep(due ? 200us : 5ms);
      continue;
    }
    run_round();
    judge_stall(false);
    pause();
    // What it has begun, it goes on with.
    if (progress_ != progress) last_visit_ = {};
  }
}

// Whether each of the program's threads is waiting for a device.
bool Machine::is_alone() const {
  int threads = 0;
  if (std::FILE* status = std::fopen("/proc/self/status", "r")) {
    for (char line[256]; std::fgets(line, sizeof line, status);) std::sscanf(line, "Threads: %d", &threads);
    std::fclose(status);
  }
  return threads == int(awaited_.size()) + has_own_thread_ && !host_functions_ && !memory.has_registered() &&
         std::none_of(awaited_.begin(), awaited_.end(), [](Mark mark) { return mark.is_reached(); });
}

// Fails if the work has stood still for too long.
void Machine::judge_stall(bool alone) {
  if (!idle_rounds_ || host_functions_) stalled_since_ = Time::now();
  const double stalled = alone ? double(waits_since_progress_) / long_patience / (counting_ ? 20 : 1)
                               : std::chrono::duration<double>(Time::now() - stalled_since_) / patience_with_the_host;
  // After half of that time, it watches all accesses. After three quarters, it lets a loop with a time limit reach
  // that.
  if (stalled < 0.5 + 0.25 * suspicion_ || idle_rounds_ < 3) return;
  idle_rounds_ = 1;
  if (++suspicion_ == 1) return memory.close_windows();
  if (suspicion_ == 2) return void(clock += 1ull << 40);
  const char* cause = alone
                          ? "waits for a value that nothing is left to change, and has read it a million times or more."
                          : "waits for a value that neither the host nor a kernel has changed for ten seconds.";
  for (Stream* stream : streams) stream->fail_if_waiting(cause);
  fail("A stream %s", cause);
}

}  // namespace rocm_cpu
