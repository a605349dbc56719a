#include <lanes.h>

__attribute__((amdgpu_kernel)) void totals(int* values) {
  values[lanes_self()] = lanes_sum(values[lanes_self()]);
}
