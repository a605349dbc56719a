// Every unit starts with this header, so rocPRIM is parsed once for each target.
#pragma once

#include <hip/hip_runtime.h>

#include <rocprim/block/block_discontinuity.hpp>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/functional.hpp>

#include <tile/tile.h>

// The caller's scratch, as the storage of one rocPRIM algorithm. The size of that storage changes
// with the GPU and with rocPRIM's version, so each build checks that it fits.
template <typename Algorithm>
__device__ auto& storage_for(TileScratch& scratch) {
  // rocPRIM 3.4 defines this public type through an internal one that it has deprecated.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  using Storage = typename Algorithm::storage_type;
#pragma clang diagnostic pop
  static_assert(sizeof(Storage) <= sizeof(TileScratch), "TileScratch is too small");
  static_assert(alignof(Storage) <= alignof(TileScratch), "TileScratch is not aligned enough");
  return reinterpret_cast<Storage&>(scratch);
}
