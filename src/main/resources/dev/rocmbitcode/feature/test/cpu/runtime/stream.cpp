#include "stream.h"

#include "machine.h"

namespace rocm_cpu {

void Stream::add(Work work, std::vector<Mark> after) { queue_.push_back({std::move(work), std::move(after)}); }

void Stream::advance(Machine& machine, bool all) {
  while (!queue_.empty()) {
    const auto& [work, after] = queue_.front();
    if (!std::all_of(after.begin(), after.end(), [](Mark mark) { return mark.is_reached(); })) return;
    if (!advance(machine, work, all)) return;
    launch_.reset();
    host_function_ = not_called;
    queue_.pop_front();
    finished_++;
    machine.clock += 1000;
    machine.note_completion();
  }
}

bool Stream::advance(Machine& machine, const Work& work, bool all) {
  if (work.kernel) {
    if (!launch_) launch_ = std::make_unique<Launch>(machine, device, *work.kernel);
    return launch_->advance(all);
  }
  if (work.host_function) {
    if (host_function_ == not_called) {
      host_function_ = called;
      machine.call_on_host(work.host_function, [this] { host_function_ = returned; });
    }
    return host_function_ == returned;
  }
  machine.move_in(device);
  if (!work.attempt || work.attempt()) return true;
  machine.note_waiting(1000);
  return false;
}

bool Stream::can_go_on() const {
  return launch_ ? launch_->can_go_on() : host_function_ == returned || (!is_empty() && queue_.front().work.attempt);
}

void Stream::fail_if_waiting(const char* cause) {
  if (launch_) launch_->fail_if_waiting(cause);
}

}  // namespace rocm_cpu
