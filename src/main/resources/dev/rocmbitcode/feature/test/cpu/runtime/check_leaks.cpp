// Reports the allocations that are left when a program ends well.
#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

class LeakCheck : public Observer {
  void program_ends(int status) override {
    Machine::only().memory.each([&](const Region& region) {
      if (status || region.kind != Region::allocated || !region.must_be_freed) return;
      hazard("leaks", region.made.key(), [&](Finding& finding) {
        finding.what = format("The program never frees the %lu bytes of %s.", region.size, region.name);
        finding.place = &region.made;
        finding.remedy = format("Call %s.", region.side == Region::on_host ? "hipHostFree" : "hipFree");
      });
    });
  }
};

}  // namespace

Observer* new_leak_check(Machine&) { return new LeakCheck; }

}  // namespace rocm_cpu
