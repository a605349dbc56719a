#pragma once

#include <comm/core.h>

// The sum of one element over every peer's window.
extern "C" __device__ float comm_all_sum(int index);
