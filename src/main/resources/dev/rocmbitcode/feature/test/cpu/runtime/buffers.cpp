// The intrinsics that access memory: atomic operations, and all that goes through a buffer's descriptor.
#include <set>

#include "ending.h"
#include "intrinsics.h"

namespace rocm_cpu {
namespace {

constexpr uint32_t relaxed = contract::atomic | contract::system_scope;

// Changes a value in memory, and gives what was there. The operand is the value that it brings.
using Update = void (*)(const Call& call, void* place, int operand);

template <typename Compute>
void update(const Call& call, void* place, Compute compute) {
  call.access(place, call.result_size(), contract::writes | contract::polls | contract::combines | relaxed);
  const auto exchange = [&](auto* word) {
    auto old = __atomic_load_n(word, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(word, &old, compute(old), false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) continue;
    call.give(old);
  };
  call.result_size() == 8 ? exchange(static_cast<uint64_t*>(place)) : exchange(static_cast<uint32_t*>(place));
}

uint64_t integer_at(const Call& call, int operand) {
  return call.size(operand) == 8 ? call.get<uint64_t>(operand) : call.get(operand);
}

#define INTEGER(...)                                                                                          \
  [](const Call& call, void* place, int operand) {                                                            \
    const uint64_t value = integer_at(call, operand);                                                         \
    [[maybe_unused]] const auto sign = [&](uint64_t x) { return field(x, 0, 8 * call.result_size(), true); }; \
    update(call, place, [&]([[maybe_unused]] uint64_t old) { return __VA_ARGS__; });                          \
  }

template <char operation>
void real_update(const Call& call, void* place, int operand) {
  const char* name = call.intrinsic.name;
  const Format format = std::strstr(name, "bf16")  ? bf16
                        : std::strstr(name, "f16") ? f16
                        : std::strstr(name, "f64") ? f64
                                                   : f32;
  update(call, place, [&](uint64_t bits) {
    for (unsigned i = 0; i < 8 * call.result_size() / format.bits; i++) {
      const double old = format.get(&bits, i), value = format.get(call.place(operand), i);
      format.set(&bits, i,
                 operation == '+'   ? old + value
                 : operation == '<' ? std::fmin(old, value)
                                    : std::fmax(old, value));
    }
    return bits;
  });
}

constexpr Update increment = INTEGER(old >= value ? 0 : old + 1);
constexpr Update decrement = INTEGER(old == 0 || old > value ? value : old - 1);
constexpr Update compare_and_swap = INTEGER(old == integer_at(call, operand + 1) ? value : old);

constexpr Meaning<Update> updates[] = {
    {"swap.", INTEGER(value)},
    {"cmpswap.", compare_and_swap},
    {"add.", INTEGER(old + value)},
    {"sub.i", INTEGER(old - value)},
    {"and.", INTEGER(old& value)},
    {"or.", INTEGER(old | value)},
    {"xor.", INTEGER(old ^ value)},
    {"umin.", INTEGER(std::min(old, value))},
    {"umax.", INTEGER(std::max(old, value))},
    {"smin.", INTEGER(sign(old) < sign(value) ? old : value)},
    {"smax.", INTEGER(sign(old) > sign(value) ? old : value)},
    {"inc.", increment},
    {"dec.", decrement},
    {"fadd.", real_update<'+'>},
    {"fmin.", real_update<'<'>},
    {"fmax.", real_update<'>'>},
};

#undef INTEGER

template <Update change>
void at_pointer(Call& call) {
  change(call, call.get<void*>(0), 1);
}

using Descriptor = unsigned __int128;

// Device code has a descriptor as a vector, or as a pointer that it cannot look into. Here that points into this set.
void give_descriptor(const Call& call, Descriptor descriptor) {
  static auto& all = *new std::set<Descriptor>;
  call.give(uintptr_t(&*all.insert(descriptor).first));
}

void make_descriptor(Call& call) {
  if (!std::strstr(call.intrinsic.name, ".p8.") && std::strstr(call.intrinsic.name, ".p7.")) {
    unsupported("buffer fat pointers");
  }
  const uint64_t low = field(call.get<uint64_t>(0), 0, 48, false) | uint64_t(call.get<uint16_t>(1)) << 48;
  give_descriptor(call, low | Descriptor(call.get(2) | uint64_t(call.get(3)) << 32) << 64);
}

// Where a lane's access goes. The operands from the descriptor on are any index, an offset, a scalar offset and flags.
struct BufferAccess {
  char* address;
  uint64_t room;  // How many bytes from there are within the buffer's bounds.
  uint32_t polls;

  BufferAccess(const Call& call, int operand, int skipped = 0) {
    if (target_is("gfx125")) unsupported("the buffer descriptors of this GPU");
    const Descriptor bits = call.size(operand) == 8 ? *call.get<Descriptor*>(operand) : call.get<Descriptor>(operand);
    const uint64_t stride = field(bits, 48, 14, false), records = uint32_t(bits >> 64);
    if (field(bits, 63, 1, false) || (bits >> 119 & 1)) unsupported("buffers that swizzle, or add the lane's number");
    const bool indexed = std::strstr(call.intrinsic.name, ".struct.");
    operand += 1 + skipped;
    const uint64_t index = indexed ? call.get(operand++) : 0;
    const uint64_t offset = uint32_t(call.get(operand) + (skipped ? call.get(operand + 2) : 0));
    address = reinterpret_cast<char*>(field(bits, 0, 48, false) + index * stride + offset + call.get(operand + 1));
    const uint64_t size = stride ? stride * records : records;
    room = indexed && stride ? (index < records ? UINT64_MAX : 0) : size - std::min(size, offset);
    polls = call.get(operand + 2 + (skipped > 0)) ? contract::polls | relaxed : 0;
  }

  // Each word is checked by itself.
  uint64_t within(uint64_t size) const { return size <= room ? size : size < 4 ? 0 : room / 4 * 4; }

  void read(const Call& call, void* to, uint64_t size) const {
    call.access(address, within(size), polls);
    std::memset(to, 0, size);
    std::memcpy(to, address, within(size));
  }
};

void load_buffer(Call& call) { BufferAccess(call, 0).read(call, call.places[0], call.result_size()); }

void store_buffer(Call& call) {
  const BufferAccess at(call, 1);
  call.access(at.address, at.within(call.size(0)), contract::writes | (at.polls & relaxed), call.place(0));
  std::memcpy(at.address, call.place(0), at.within(call.size(0)));
}

void update_buffer(Call& call) {
  const Update change = static_cast<const Meaning<Update>*>(call.intrinsic.row)->function;
  const BufferAccess at(call, change == compare_and_swap ? 2 : 1);
  at.room < call.result_size() ? call.give(0) : change(call, at.address, 0);
}

// A load straight into shared memory. The second operand is the wave's place there, and the third a lane's size.
void* shared_target(const Call& call, uint32_t offset) {
  const uint32_t size = std::max(call.get(2), 4u);
  char* place = call.get<char*>(1) + offset + (size == 12 ? 16 : size) * Block::lane().index;
  call.access(place, size, contract::writes);
  return std::memset(place, 0, size);
}

void load_buffer_to_shared(Call& call) {
  const uint32_t offset = call.get(std::strstr(call.intrinsic.name, ".struct.") ? 6 : 5);
  BufferAccess(call, 0, 2).read(call, shared_target(call, offset), call.get(2));
}

void load_to_shared(Call& call) {
  const char* from = call.get<char*>(0) + call.get<int32_t>(3);
  call.access(from, call.get(2), 0);
  std::memcpy(shared_target(call, call.get(3)), from, call.get(2));
}

}  // namespace

const std::vector<Meaning<Handler>>& memory_intrinsics() {
  const Handler add = at_pointer<real_update<'+'>>;
  static const auto& table = *new std::vector<Meaning<Handler>>{
      {"amdgcn.atomic.inc", at_pointer<increment>},
      {"amdgcn.atomic.dec", at_pointer<decrement>},
      {"amdgcn.ds.fadd", add},
      {"amdgcn.ds.fadd.v2f16", add},
      {"amdgcn.ds.fadd.v2bf16", add},
      {"amdgcn.ds.fmin", at_pointer<real_update<'<'>>},
      {"amdgcn.ds.fmax", at_pointer<real_update<'>'>>},
      {"amdgcn.flat.atomic.fadd", add},
      {"amdgcn.flat.atomic.fadd.v2f16.p0.v2f16", add},
      {"amdgcn.flat.atomic.fadd.v2bf16", add},
      {"amdgcn.flat.atomic.fmin", at_pointer<real_update<'<'>>},
      {"amdgcn.flat.atomic.fmax", at_pointer<real_update<'>'>>},
      {"amdgcn.global.atomic.fadd", add},
      {"amdgcn.global.atomic.fadd.v2f16.p1.v2f16", add},
      {"amdgcn.global.atomic.fadd.v2bf16", add},
      {"amdgcn.global.atomic.fmin", at_pointer<real_update<'<'>>},
      {"amdgcn.global.atomic.fmax", at_pointer<real_update<'>'>>},
      {"amdgcn.global.load.lds", load_to_shared},
      {"amdgcn.load.to.lds.p1", load_to_shared},
      {"amdgcn.make.buffer.rsrc", make_descriptor},
      // The plugin puts this one for a cast from an integer.
      {"rocm_cpu.descriptor", [](Call& call) { give_descriptor(call, call.get<Descriptor>(0)); }},
  };
  return table;
}

void look_up_buffer(Intrinsic& intrinsic, const char* name) {
  if (!skip(name, "amdgcn.raw.") && !skip(name, "amdgcn.struct.")) return;
  skip(name, "ptr.");
  skip(name, "atomic.");
  if (!skip(name, "buffer.") || std::strstr(name, "format") || std::strstr(name, ".sl_")) return;
  if (skip(name, "load.")) intrinsic.handler = skip(name, "lds") ? load_buffer_to_shared : load_buffer;
  if (skip(name, "store.")) intrinsic.handler = store_buffer;
  if (!skip(name, "atomic.")) return;
  for (const Meaning<Update>& row : updates) {
    if (!skip(name, row.name)) continue;
    intrinsic.handler = update_buffer;
    intrinsic.row = &row;
    return;
  }
}

}  // namespace rocm_cpu
