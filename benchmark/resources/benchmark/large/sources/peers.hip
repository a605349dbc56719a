#include "peers.h"

#include <fabric.h>

#include "config.h"
#include "context.h"
#include "runtime.h"

namespace shmem {

__host__ void Peers::map(Pool0& pool, Fabric_Group group) {
  std::vector<hipIpcMemHandle_t> handles(pes);
  fabric::Service0 service(group, "heaps");
  service.receive(handles.data(), pes, nullptr, 0);
  heaps = reinterpret_cast<char**>(pool.take(pes * sizeof(char*)).start);
  for (int peer = 0; peer < pes; ++peer) {
    (void)hipIpcOpenMemHandle(reinterpret_cast<void**>(heaps + peer), handles[peer], 0);
  }
}

__device__ char* Peers::translate(const void* local, int peer) const {
  return heaps[peer] + (static_cast<const char*>(local) - heaps[pe]);
}

}  // namespace shmem
