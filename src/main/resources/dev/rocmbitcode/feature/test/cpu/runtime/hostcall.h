// The host's side of printf, assert and malloc. The device's side is the real one from ockl, which the libraries have
// linked, so the structures here are those of its hostcall_impl.cl and services.cl.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "memory.h"

namespace rocm_cpu {

class Hostcalls {
 public:
  using Message = std::vector<uint64_t>;

  explicit Hostcalls(Memory& memory);
  // Whether a wave has taken a packet.
  bool is_busy() const { return (free_stack_ & index_mask_) != packet_count - 1; }
  // Answers the packets that the device has sent.
  void serve();

 private:
  static constexpr uint64_t packet_count = 2;
  struct Header {
    uint64_t next, active_lanes;
    uint32_t service, control;
  };
  using Payload = uint64_t[64][8];

  // Device code reads these six. An entry of the two stacks has a packet's index in its low bits, and is never 0.
  Header* headers_ = own_headers_;
  Payload* payloads_ = own_payloads_;
  [[maybe_unused]] void* doorbell_ = signal_;
  uint64_t free_stack_ = 0, ready_stack_ = 0, index_mask_ = packet_count - 1;
  // Only device libraries with the other protocol read this, and they read it first.
  uint64_t packets_of_new_protocol_ = 0;

  Header own_headers_[packet_count] = {};
  Payload own_payloads_[packet_count];
  uint64_t signal_[8] = {};
  std::map<uint64_t, Message> unfinished_;
  uint64_t last_id_ = 0;
  Memory& memory_;

  void receive(uint64_t (&words)[8]);
  void allocate_or_free(uint64_t (&words)[8]);
};

}  // namespace rocm_cpu
