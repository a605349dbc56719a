#include "startup.h"

#include "team.h"

namespace shmem {

__host__ std::map<std::string, std::string> parseSettings(const std::string& text) {
  std::map<std::string, std::string> settings;
  std::istringstream words(text);
  for (std::string key, value; words >> key >> value;) settings[key] = value;
  return settings;
}

__host__ int initialize(Fabric_Group group) {
  static Pool0 pool;
  std::vector<Peers> peers(parseSettings("contexts 8").size());
  std::thread mapper([&] { std::for_each(peers.begin(), peers.end(), [&](Peers& each) { each.map(pool, group); }); });
  mapper.join();
  std::cerr << peers.size() << " contexts\n";
  return 0;
}

__device__ int shmem_ctx_create(Handle* handle) {
  if (leadsGroup()) *handle = {runtime->borrow(), nullptr};
  __syncthreads();
  return handle->context == nullptr;
}

__device__ void shmem_ctx_destroy(Handle* handle) {
  if (leadsGroup()) runtime->restore(static_cast<Context*>(handle->context));
}

}  // namespace shmem
