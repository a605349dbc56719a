// Tells the user and the plugin what has gone wrong, and where.
#pragma once

#include "lane.h"
#include "trace.h"

namespace rocm_cpu {

// Another place that has to do with a finding.
struct Note {
  std::string text;
  Trace trace;
};

struct Finding {
  const char* check;
  std::string what;
  std::vector<Note> notes = {};
  std::string remedy = {};
  const Trace* place = nullptr;  // Null for where the program is now.
  bool is_crash = false;
};

// Such as "block (1, 0, 0), thread (49, 0, 0)".
std::string name_thread(Triple block, Triple thread);
// The start of a message about the running lane. It is empty in host code.
std::string name_running_lane();

// Reports something that a GPU would run, but that the program should not count on. The check gives the same key for
// the same instructions. One with a key or with source lines that have been seen is only counted.
void report_hazard(uint64_t key, const Finding& finding);
bool count_if_seen(const char* check, uint64_t key);

template <typename Describe>
void hazard(const char* check, uint64_t key, Describe describe) {
  if (count_if_seen(check, key)) return;
  Finding finding{check, ""};
  describe(finding);
  report_hazard(key, finding);
}

// Reports why the program is about to end, and returns the message.
std::string report_end(const Finding& finding);
// Gives the plugin the final counts.
void close_findings();

}  // namespace rocm_cpu
