// Finds an intrinsic's meaning by its name.
#include "intrinsics.h"

#include <string>

#include "ending.h"
#include "fiber.h"

namespace rocm_cpu {
namespace {

// Tries the name as it is, and then without each type at its end, such as .i32. Only where the function does not read
// the type from its size may that be a vector or a bfloat.
template <typename Function>
Function find(const std::vector<Meaning<Function>>& table, std::string name, bool any_type) {
  while (true) {
    for (const Meaning<Function>& meaning : table) {
      if (name == meaning.name) return meaning.function;
    }
    const size_t dot = name.rfind('.');
    const char* type = name.c_str() + dot + 1;
    const size_t letters = std::strspn(type, any_type ? "vbifp0123456789" : "ifp0123456789");
    if (dot == std::string::npos || type[letters] || !std::strpbrk(type, "0123456789")) return nullptr;
    name.resize(dot);
  }
}

void look_up(Intrinsic& intrinsic) {
  const char* name = intrinsic.name + std::strlen("llvm.");
  intrinsic.collective = find(cross_lane_intrinsics(), name, true);
  intrinsic.handler = find(packed_intrinsics(), name, false);
  for (const auto table : {launch_intrinsics, arithmetic_intrinsics, memory_intrinsics}) {
    if (!intrinsic.handler) intrinsic.handler = find(table(), name, false);
  }
  look_up_matrix(intrinsic, name);
  look_up_buffer(intrinsic, name);
  if (!intrinsic.handler && !intrinsic.collective)
    unsupported(("the intrinsic " + std::string(intrinsic.name)).c_str());
}

}  // namespace

// The site is 0 for an intrinsic whose result does not depend on when it is done.
extern "C" void rocm_cpu_intrinsic(Intrinsic* intrinsic, void** places, uint32_t site, const char* caller) {
  if (!intrinsic->handler && !intrinsic->collective) look_up(*intrinsic);
  Lane& lane = Block::lane();
  Call call{*Block::running, lane, *intrinsic, places, Code(uintptr_t(caller))};
  if (intrinsic->collective) {
    lane.call = &call;
    for (int i = 0; i < 3; i++) call.unset[i + 1] = slot<uint64_t>(i);
    rocm_cpu_meet(site + contract::collective_site);
    slot<uint64_t>(0) = call.unset[0];
    if (call.took_from_inactive) lane.note_unset(call.code, "a lane that is not active");
    return;
  }
  if (site) rocm_cpu_meet(site);
  intrinsic->handler(call);
}

}  // namespace rocm_cpu
