// Reports host code that uses the device's memory, freed memory, or the bytes beside an allocation.
#include "ending.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

class HostCheck : public Observer {
  void host_accesses(const Access& access) override {
    const Region& region = *access.region;
    const bool is_freed = region.kind == Region::freed, is_within = region.holds(access.address, access.size);
    if (region.is_for_host() && is_within && !is_freed) return;
    hazard("host", access.code, [&](Finding& finding) {
      finding.what = "The host " + access.describe() + ", which " +
                     (is_freed    ? "has been freed."
                      : is_within ? "is the device's memory."
                                  : format("has %lu bytes.", region.size));
      finding.notes = region.notes();
      if (!is_freed && is_within)
        finding.remedy = "Copy it with hipMemcpy, or allocate it with hipMallocManaged or hipHostMalloc.";
    });
  }
};

}  // namespace

Observer* new_host_check(Machine&) { return new HostCheck; }

}  // namespace rocm_cpu
