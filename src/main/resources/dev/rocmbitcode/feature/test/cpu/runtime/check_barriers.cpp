// Reports a barrier that some threads of a block do not reach. AMD's GPUs go on without them, and so does the runner.
#include "ending.h"
#include "launch.h"
#include "observer.h"

namespace rocm_cpu {
namespace {

class BarrierCheck : public Observer {
  void barrier_reached(Block&, const Wave& wave) override {
    if (wave.due != wave.all) report(wave.lanes[__builtin_ctzll(wave.all & ~wave.due)]);
  }

  void barrier_opens(Block& block) override {
    const Wave* ended = nullptr;
    for (const Wave& wave : block.waves) {
      if (wave.at_barrier) rocm_cpu_running.lane = &wave.lanes[__builtin_ctzll(wave.due)];
      if (!wave.live) ended = &wave;
    }
    if (ended) report(ended->lanes[0]);
  }

  void report(const Lane& absent) {
    hazard("barriers", Block::lane().site, [&](Finding& finding) {
      finding.what = format("it waits at a barrier that thread (%u, %u, %u) never reaches, as that %s.",
                            absent.thread.x, absent.thread.y, absent.thread.z,
                            absent.site == Lane::has_ended ? "has ended" : "took another branch");
      finding.remedy =
          "AMD's GPUs put up with this, but HIP does not promise it. Let every thread of a block reach each "
          "__syncthreads().";
    });
  }
};

}  // namespace

Observer* new_barrier_check(Machine&) { return new BarrierCheck; }

}  // namespace rocm_cpu
