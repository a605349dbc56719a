// Reports an access beyond one of a thread's own arrays.
#include "ending.h"
#include "observer.h"

namespace rocm_cpu {
namespace {

class ArrayCheck : public Observer {
  static bool holds(const Lane::Array& array, const Access& access) {
    return access.size <= array.size && uint64_t(access.address - array.start) <= array.size - access.size;
  }

  // Where the pointer's array is unknown, any will do. There is a gap after each.
  void accesses_own(const Access& access) override {
    if (access.has(contract::in_known_array)) {
      const Lane::Array& array = slot<Lane::Array>(contract::array_slot);
      if (!holds(array, access)) report(access, array);
      return;
    }
    const Lane::Array* before = nullptr;
    for (const Lane::Array& array : Block::lane().arrays) {
      if (holds(array, access)) return;
      const auto distance = [&](const Lane::Array& from) {
        return uint64_t(access.address + contract::array_gap / 2 - from.start);
      };
      if (!before || distance(array) < distance(*before)) before = &array;
    }
    if (before) report(access, *before);
  }

  static void report(const Access& access, const Lane::Array array) {
    hazard("arrays", access.code, [&](Finding& finding) {
      finding.what = format("it %s %lu bytes at offset %ld of one of its own variables, which has %lu bytes.",
                            access.verb(), access.size, access.address - array.start, array.size);
      finding.remedy = "Correct the index, or the array's length.";
    });
  }
};

}  // namespace

Observer* new_array_check(Machine&) { return new ArrayCheck; }

}  // namespace rocm_cpu
