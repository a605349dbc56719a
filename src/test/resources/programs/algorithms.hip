// rocPRIM's device algorithms, on lengths that leave a tile partly filled. The checks must find nothing in them.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <rocprim/rocprim.hpp>
#include <vector>
#include "check.h"

using Values = std::vector<int>;

struct OnDevice {
  int* start;
  size_t size;
  explicit OnDevice(size_t size) : size(size) { HIP(hipMalloc(&start, size * sizeof(int))); }
  explicit OnDevice(const Values& values) : OnDevice(values.size()) {
    HIP(hipMemcpy(start, values.data(), size * sizeof(int), hipMemcpyHostToDevice));
  }
  ~OnDevice() { HIP(hipFree(start)); }
  Values first(size_t count) const {
    Values values(count);
    HIP(hipMemcpy(values.data(), start, count * sizeof(int), hipMemcpyDeviceToHost));
    return values;
  }
};

template <typename Call>
void with_storage(Call call) {
  size_t bytes;
  HIP(call(nullptr, bytes));
  const OnDevice storage(bytes / sizeof(int) + 1);
  HIP(call(storage.start, bytes));
}
#define RUN(algorithm, ...) with_storage([&](void* storage, size_t& bytes) { return rocprim::algorithm(storage, bytes, __VA_ARGS__); })

int main() {
  for (const size_t n : {1, 53, 1111, 20011}) {
    Values values(n), wanted(n);
    for (size_t i = 0; i < n; i++) values[i] = i * 7919 % 1009;
    const OnDevice in(values), out(2 * n), more(n), count(1);

    RUN(reduce, in.start, out.start, 0, n, rocprim::plus<int>());
    REQUIRE(out.first(1)[0] == std::accumulate(values.begin(), values.end(), 0));
    RUN(inclusive_scan, in.start, out.start, n, rocprim::plus<int>());
    std::partial_sum(values.begin(), values.end(), wanted.begin());
    REQUIRE(out.first(n) == wanted);
    const auto is_odd = [] __host__ __device__(int x) { return x % 2 == 1; };
    RUN(select, in.start, out.start, count.start, n, is_odd);
    wanted.erase(std::copy_if(values.begin(), values.end(), wanted.begin(), is_odd), wanted.end());
    REQUIRE(out.first(count.first(1)[0]) == wanted);

    std::sort((wanted = values).begin(), wanted.end());
    RUN(merge_sort, in.start, out.start, n);
    REQUIRE(out.first(n) == wanted);
    RUN(radix_sort_keys, in.start, more.start, n);
    REQUIRE(more.first(n) == wanted);
    RUN(merge, more.start, more.start, out.start, n, n);
    const Values merged = out.first(2 * n);
    REQUIRE(std::is_sorted(merged.begin(), merged.end()));
    RUN(run_length_encode, more.start, n, out.start, out.start + n, count.start);
    REQUIRE(count.first(1)[0] == std::unique(wanted.begin(), wanted.end()) - wanted.begin());
    RUN(histogram_even, in.start, n, out.start, 2, 0, 1009);
    REQUIRE(out.first(1)[0] == int(n));
  }
}
