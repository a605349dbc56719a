// Finds an intrinsic's meaning by its name, and has those that ask about the launch or wait for something.
#include "intrinsics.h"

#include <string>

#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

void give_address(const Call& call, const void* address) { call.give(uintptr_t(address)); }

// A loop that waits for the clock ends soon.
void read_clock(Call& call) { call.give(call.block.device.clock += 100); }

void wait_for_wave(Call& call) { call.block.meet(); }

uint32_t count_lower(const Call& call, int first_lane) {
  const uint32_t lower = ((1ull << call.block.lane->index) - 1) >> first_lane;
  return __builtin_popcount(call.get(0) & lower) + call.get(1);
}

// Only the barrier of the whole block, -1, is known. Waiting for all at the wait keeps what a signal promises.
void require_block_barrier(Call& call) {
  if (call.get<int16_t>(0) != -1) unsupported("named barriers");
}

// Tries the name as it is, and then without each type at its end, such as .i32. Only where the function just moves
// bytes may that be a vector or a bfloat.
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
  intrinsic.handler = intrinsic.collective ? [](Call& call) { call.block.meet(call.intrinsic.collective, &call); }
                                           : find(launch_intrinsics(), name, false);
  if (!intrinsic.handler) intrinsic.handler = find(arithmetic_intrinsics(), name, false);
  if (!intrinsic.handler) unsupported(("the intrinsic " + std::string(intrinsic.name)).c_str());
}

}  // namespace

const std::vector<Meaning<Handler>>& launch_intrinsics() {
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.workitem.id.x", [](Call& call) { call.give(call.block.lane->thread.x); }},
      {"amdgcn.workitem.id.y", [](Call& call) { call.give(call.block.lane->thread.y); }},
      {"amdgcn.workitem.id.z", [](Call& call) { call.give(call.block.lane->thread.z); }},
      {"amdgcn.workgroup.id.x", [](Call& call) { call.give(call.block.index.x); }},
      {"amdgcn.workgroup.id.y", [](Call& call) { call.give(call.block.index.y); }},
      {"amdgcn.workgroup.id.z", [](Call& call) { call.give(call.block.index.z); }},
      {"amdgcn.dispatch.ptr", [](Call& call) { give_address(call, call.block.launch.dispatch_packet); }},
      {"amdgcn.implicitarg.ptr", [](Call& call) { give_address(call, call.block.launch.implicit_arguments); }},
      {"amdgcn.wavefrontsize", [](Call& call) { call.give(rocm_cpu_module.wave_size); }},
      {"amdgcn.mbcnt.lo", [](Call& call) { call.give(count_lower(call, 0)); }},
      {"amdgcn.mbcnt.hi", [](Call& call) { call.give(count_lower(call, 32)); }},
      {"amdgcn.is.private", [](Call& call) { call.give(call.block.device.stacks.is_own(call.get<void*>(0))); }},
      {"amdgcn.is.shared",
       [](Call& call) {
         const Region* region = call.block.device.memory.at(call.get<void*>(0));
         call.give(region && region->kind == Region::shared);
       }},
      {"amdgcn.s.barrier", [](Call& call) { call.block.wait_at_barrier(); }},
      {"amdgcn.s.barrier.signal", require_block_barrier},
      {"amdgcn.s.barrier.wait",
       [](Call& call) {
         require_block_barrier(call);
         call.block.wait_at_barrier();
       }},
      {"amdgcn.wave.barrier", wait_for_wave},
      {"amdgcn.sched.barrier", wait_for_wave},
      {"amdgcn.sched.group.barrier", wait_for_wave},
      {"amdgcn.s.waitcnt", wait_for_wave},
      {"amdgcn.s.nop", wait_for_wave},
      {"amdgcn.s.setprio", wait_for_wave},
      {"amdgcn.buffer.wbinvl1", wait_for_wave},
      {"amdgcn.buffer.wbinvl1.vol", wait_for_wave},
      {"amdgcn.s.sleep",
       [](Call& call) { call.block.meet([](const Group&) { Block::running->device.hostcalls.serve(); }); }},
      {"amdgcn.s.memtime", read_clock},
      {"amdgcn.s.memrealtime", read_clock},
      {"readcyclecounter", read_clock},
      {"readsteadycounter", read_clock},
      {"amdgcn.s.sendmsg.rtn",
       [](Call& call) {
         constexpr uint32_t get_real_time = 0x83;
         if (call.get(0) != get_real_time) unsupported(call.intrinsic.name);
         read_clock(call);
       }},
      {"trap",
       [](Call& call) {
         call.block.meet();
         fail("it stopped at a failed assert, an abort or a trap.");
       }},
  };
  return table;
}

}  // namespace rocm_cpu

extern "C" void rocm_cpu_intrinsic(rocm_cpu::Intrinsic* intrinsic, void** places) {
  if (!intrinsic->handler) rocm_cpu::look_up(*intrinsic);
  rocm_cpu::Call call{*rocm_cpu::Block::running, *intrinsic, places};
  intrinsic->handler(call);
}
