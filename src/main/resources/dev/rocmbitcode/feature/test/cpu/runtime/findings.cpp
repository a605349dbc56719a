#include "findings.h"

#include <algorithm>
#include <cstdio>
#include <set>

#include "ending.h"
#include "machine.h"

// A debugger stops in these.
extern "C" __attribute__((noinline)) void rocm_cpu_hazard() { asm volatile(""); }
extern "C" __attribute__((noinline)) void rocm_cpu_failure() { asm volatile("nop"); }

namespace rocm_cpu {
namespace {

// How often each has been seen since the plugin was last told.
struct Findings {
  std::map<std::string, uint64_t> by_source;
  std::map<std::tuple<const char*, uint64_t, const void*>, uint64_t*> by_key;
  std::set<std::string> printed;
  int stops = 0;
};

Findings& findings() {
  static Findings& all = *new Findings;
  return all;
}

// FindingsFile.java reads these lines. One that only adds to a count has no more than its first two fields.
bool write_finding(const std::string& identity, uint64_t count, std::string rest = "") {
  std::FILE* file = open_report(contract::findings_file);
  if (!file) return false;
  std::replace(rest.begin(), rest.end(), '\n', '\v');
  std::fprintf(file, "%s\t%lu\t%s\n", identity.c_str(), count, rest.c_str());
  std::fclose(file);
  return true;
}

std::string first_line(const Trace& trace) {
  const std::vector<Frame> frames = trace.frames();
  return frames.empty() ? "" : frames[0].line;
}

// Two accesses that race are the same finding, whichever came first.
std::string identify(const Finding& finding, const Trace& place) {
  std::string one = first_line(place), other = finding.notes.empty() ? "" : first_line(finding.notes[0].trace);
  if (one.empty()) one = format("%zx", std::hash<std::string>()(finding.what));
  return std::string(finding.check) + " " + std::min(one, other) + " " + std::max(one, other);
}

// A suppression may name any of the calls, so the plugin is told of each way to the same lines.
std::string identify_calls(const Finding& finding, const Trace& place) {
  const std::string calls = place.text() + (finding.notes.empty() ? "" : finding.notes[0].trace.text());
  return format(" #%zx",
                std::hash<std::string>()((Block::running ? Block::running->launch.call.kernel->name : "") + calls));
}

// Kernels share the code of a function that is not inlined.
std::tuple<const char*, uint64_t, const void*> full_key(const char* check, uint64_t key) {
  return {check, key, Block::running ? Block::running->launch.call.kernel : nullptr};
}

// Returns the message, or nothing if the finding is known. A hazard is printed unless the plugin takes it.
__attribute__((noinline)) std::string publish(const Finding& finding, const uint64_t* key) {
  const Trace place = finding.place ? *finding.place : Trace::here();
  const std::string lines = identify(finding, place), identity = lines + identify_calls(finding, place);
  const auto [entry, is_new] = findings().by_source.try_emplace(identity);
  if (key) findings().by_key[full_key(finding.check, *key)] = &entry->second;
  if (!is_new) return entry->second++, "";
  std::string text = name_running_lane() + finding.what + place.text();
  for (const Note& note : finding.notes) text += "\n  " + note.text + note.trace.text();
  if (Block::running) text += "\n  The kernel was launched" + Block::running->launch.operation.call.text();
  if (!finding.remedy.empty()) text += "\n  " + finding.remedy;
  const std::vector<Frame> frames = place.frames();
  // From where a debugger stops to the user's code. It is of no use for a place that has been left.
  const int up = finding.place || frames.empty() ? -1 : finding.is_crash ? 0 : frames[0].depth + 1;
  if (!write_finding(identity, 1, format("%d\t%d\t", key ? findings().stops++ : 0, up) + text) && key &&
      findings().printed.insert(lines).second) {
    std::fflush(stdout);
    std::fprintf(stderr, "Hazard (%s): %s\n", finding.check, text.c_str());
  }
  key ? rocm_cpu_hazard() : rocm_cpu_failure();
  return text;
}

std::string publish_as_lane(const Finding& finding, const uint64_t* key) {
  std::string text;
  const auto act = [&] { text = publish(finding, key); };
  Block::running ? Block::running->on_stack_of_lane(act) : act();
  return text;
}

}  // namespace

std::string name_thread(Triple block, Triple thread) {
  return format("block (%u, %u, %u), thread (%u, %u, %u)", block.x, block.y, block.z, thread.x, thread.y, thread.z);
}

std::string name_running_lane() {
  const Block* block = Block::running;
  if (!block) return "";
  return format("Kernel %s, %s: ", readable(block->launch.call.kernel->name),
                name_thread(block->index, Block::lane().thread).c_str());
}

bool count_if_seen(const char* check, uint64_t key) {
  const auto found = findings().by_key.find(full_key(check, key));
  return found != findings().by_key.end() && ++*found->second;
}

void report_hazard(uint64_t key, const Finding& finding) { publish_as_lane(finding, &key); }

std::string report_end(const Finding& finding) {
  std::fflush(stdout);
  const std::string text = publish_as_lane(finding, nullptr);
  close_findings();
  return text;
}

void close_findings() {
  for (auto& [identity, count] : findings().by_source) {
    if (count) write_finding(identity, std::exchange(count, 0));
  }
}

}  // namespace rocm_cpu
