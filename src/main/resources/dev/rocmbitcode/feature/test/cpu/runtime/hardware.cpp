// The intrinsics that ask about the launch and the hardware, or wait for something.
#include <string>

#include "ending.h"
#include "intrinsics.h"
#include "machine.h"

namespace rocm_cpu {
namespace {

// A loop that waits for the clock ends soon.
void read_clock(Call& call) { call.give(call.block.machine.clock += 100); }

uint32_t count_lower(const Call& call, int first_lane) {
  const uint32_t lower = ((1ull << Block::lane().index) - 1) >> first_lane;
  return __builtin_popcount(call.get(0) & lower) + call.get(1);
}

// The blocks are dealt to the units in turn. The fields are those of HW_ID, XCC_ID and HW_ID1 in AMD's manuals.
uint32_t hardware_register(const Call& call, int number) {
  const uint32_t dies = target_is("gfx94") || target_is("gfx95") ? 8 : 1;
  const uint32_t unit = call.block.number % gpu().units;
  const uint32_t engines = dies > 1 ? 4 : 8, engine = unit / dies % engines, in_engine = unit / dies / engines;
  const uint32_t wave = Block::lane().wave->number;
  const bool rdna = rocm_cpu_module.generation >= 10;
  if (number == 4 && !rdna) return wave / 4 | wave % 4 << 4 | in_engine << 8 | engine << 13;
  if (number == 20 && dies > 1) return unit % dies;
  if (number == 23 && rdna) return wave / 4 | wave % 4 << 8 | unit / 8 << 10 | unit / 4 % 2 << 16 | unit % 4 << 18;
  if (number == 29 && rdna) return call.block.machine.clock += 100;
  unsupported(("the hardware register " + std::to_string(number)).c_str());
}

void get_register(Call& call) {
  const uint32_t name = call.get(0);
  call.give(field(hardware_register(call, name & 63), name >> 6 & 31, (name >> 11 & 31) + 1, false));
}

// One lane of each block comes here, and the operand is one less than the number of blocks.
void wait_for_grid(Call& call) {
  Launch& launch = call.block.launch;
  if (!launch.call.cooperative) fail("it synchronizes the grid, which needs hipLaunchCooperativeKernel.");
  const uint32_t blocks = call.get(0) + 1, site = Block::lane().site;
  const uint32_t opened = launch.openings;
  // To the checks it is a counter, which each block raises and then reads.
  constexpr uint32_t counter = contract::atomic | contract::device_scope;
  call.access(launch.arguments(), 1, counter | contract::writes);
  if (++launch.arrivals == blocks) {
    launch.arrivals = 0;
    launch.openings++;
  }
  while (launch.openings == opened) {
    call.block.polls.note(&launch.openings, sizeof opened, true, false);
    rocm_cpu_meet(site);
  }
  call.access(launch.arguments(), 1, counter);
}

void keep(Call& call) {
  Lane::Kept now{call.get(0), 0};
  std::memcpy(&now.value, call.place(1), call.size(1));
  for (Lane::Kept& kept : Block::lane().kept) {
    if (kept.slot == now.slot) return void(kept = now);
  }
  Block::lane().kept.push_back(now);
}

}  // namespace

const std::vector<Meaning<Handler>>& launch_intrinsics() {
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.wavefrontsize", [](Call& call) { call.give(rocm_cpu_module.wave_size); }},
      {"amdgcn.groupstaticsize", [](Call& call) { call.give(call.block.launch.call.kernel->shared_size); }},
      {"amdgcn.mbcnt.lo", [](Call& call) { call.give(count_lower(call, 0)); }},
      {"amdgcn.mbcnt.hi", [](Call& call) { call.give(count_lower(call, 32)); }},
      {"amdgcn.is.private",
       [](Call& call) { call.give(call.block.machine.stacks.is_own(call.get<void*>(0), Block::lane())); }},
      {"amdgcn.is.shared",
       [](Call& call) {
         const Region* region = call.block.machine.memory.at(call.get<void*>(0));
         call.give(region && region->kind == Region::shared);
       }},
      {"amdgcn.s.getreg", get_register},
      {"amdgcn.ds.gws.barrier", wait_for_grid},
      {"amdgcn.s.sleep", [](Call& call) { call.block.machine.hostcalls.serve(); }},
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
      // The plugin adds this one after each value that readlane reads.
      {"rocm_cpu.keep", keep},
  };
  return table;
}

}  // namespace rocm_cpu
