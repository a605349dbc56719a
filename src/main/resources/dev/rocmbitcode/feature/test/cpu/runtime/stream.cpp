#include "stream.h"

#include "machine.h"

namespace rocm_cpu {

void Stream::add(Work work, std::vector<Mark> after, const Past& of_the_host) {
  after.push_back(end());
  last_ = std::make_shared<Operation>(number_, finished_ + queue_.size() + 1, device.number, of_the_host);
  queue_.push_back({std::move(work), std::move(after), last_});
}

void Stream::advance(Machine& machine, bool all) {
  while (!queue_.empty()) {
    auto& [work, after, operation] = queue_.front();
    if (!std::all_of(after.begin(), after.end(), [](const Mark& mark) { return mark.is_reached(); })) return;
    for (const Mark& mark : std::exchange(after, {})) {
      if (mark.last) operation->past.add(*mark.last);
    }
    machine.operation = (begun = operation).get();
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
      machine.host_past.add(machine.operation->past);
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
