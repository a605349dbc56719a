// Fails a block in which some threads do not reach a barrier.
#include "device.h"
#include "ending.h"

namespace rocm_cpu {
namespace {

class BarrierCheck : public Observer {
  void barrier_reached(Block&, const Wave& wave) override {
    if (wave.due != wave.all) fail_for(wave.lanes[__builtin_ctzll(wave.all & ~wave.due)]);
  }

  void barrier_opens(Block& block) override {
    const Wave* ended = nullptr;
    for (const Wave& wave : block.waves) {
      if (wave.at_barrier) block.lane = wave.lanes;
      if (!wave.live) ended = &wave;
    }
    if (ended) fail_for(ended->lanes[0]);
  }

  [[noreturn]] static void fail_for(const Lane& absent) {
    fail(
        "it waits at a barrier that thread (%u, %u, %u) never reaches, as that %s. Every thread of a block must reach "
        "each __syncthreads().",
        absent.thread.x, absent.thread.y, absent.thread.z, absent.ended ? "has ended" : "took another branch");
  }
};

}  // namespace

Observer* new_barrier_check() { return new BarrierCheck; }

}  // namespace rocm_cpu
