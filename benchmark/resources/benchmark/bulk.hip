#include <hip/hip_runtime.h>

struct ParticleState {
  float position[3];
  float velocity[3];
};

#define STEP(axis) state->position[axis] += state->velocity[axis] * dt;
#define STEP4 STEP(0) STEP(1) STEP(2) STEP(0)
#define STEP16 STEP4 STEP4 STEP4 STEP4
#define STEP64 STEP16 STEP16 STEP16 STEP16
#define FUNCTION(n) \
  extern "C" __device__ void bulk_##n(ParticleState* state, float dt) { STEP64 dt *= n; STEP64 }

@FUNCTIONS@
