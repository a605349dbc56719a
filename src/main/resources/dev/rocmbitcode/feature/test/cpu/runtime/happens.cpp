#include "happens.h"

namespace rocm_cpu {

Facts::Set Facts::make(Set one, Set other, const Fact& fact) {
  const uint32_t newest = std::max({fact.block, nodes_[one].newest_block, nodes_[other].newest_block});
  nodes_.push_back({{one, other}, fact, newest, 0});
  return nodes_.size() - 1;
}

void Facts::visit(Set set) {
  if (set && std::exchange(nodes_[set].last_search, searches_) != searches_)
    pending_.push({nodes_[set].newest_block, set});
}

bool Facts::cover(Set set, const Record& record) {
  if (nodes_[set].newest_block < record.moment.block) return false;
  if (std::exchange(searched_, set) != set) {
    searches_++;
    pending_ = {};
    found_ = {};
    visit(set);
  }
  const auto [first, end] = found_.equal_range(record.moment.block);
  if (std::any_of(first, end, [&](const auto& found) { return found.second.covers(record); })) return true;
  while (!pending_.empty() && pending_.top().first >= record.moment.block) {
    const Node& node = nodes_[pending_.top().second];
    pending_.pop();
    for (Set part : node.parts) visit(part);
    if (node.fact.block) found_.emplace(node.fact.block, node.fact);
    if (node.fact.covers(record)) return true;
  }
  return false;
}

void Releases::give(Facts& facts, const void* address, Facts::Set set) {
  Held& held = held_[address];
  if (held.last != set) held = {facts.join(held.all, set), set, 0};
}

Facts::Set Releases::take(const void* address, uint64_t taker) {
  const auto found = held_.find(address);
  return found == held_.end() || std::exchange(found->second.taker, taker) == taker ? 0 : found->second.all;
}

void BlockOrder::start(LaunchOrder& launch, uint32_t number, size_t wave_count) {
  launch_ = &launch;
  block = number;
  barrier = time_ = 0;
  waves.assign(wave_count, {});
  releases_.clear();
}

Facts::Set BlockOrder::set_of(Release& release) {
  return release.set || !release.fact.block ? release.set
                                            : release.set = launch_->facts.add(release.base, release.fact);
}

// One thread's flag may speak for the fences that the others made before a barrier.
void BlockOrder::pass_barrier() {
  Facts& facts = launch_->facts;
  OfWave all{barrier = ++time_, 0, 0, {}, {}, false, false}, last{};
  for (OfWave& wave : waves) {
    const Facts::Set released = set_of(wave.to_device);
    if (wave.acquired != last.acquired) all.acquired = facts.join(all.acquired, wave.acquired);
    if (wave.seen != last.seen) all.seen = facts.join(all.seen, wave.seen);
    if (released != last.to_device.set) all.to_device.set = facts.join(all.to_device.set, released);
    all.releases_to_system |= wave.releases_to_system;
    all.has_fenced |= wave.has_fenced;
    last = wave;
  }
  std::fill(waves.begin(), waves.end(), all);
  releases_.clear();
}

void BlockOrder::fence(uint32_t number, uint32_t flags) {
  OfWave& wave = waves[number];
  const bool is_wide = scope_of(flags) >= contract::device_scope;
  if (flags & contract::acquires && is_wide) {
    wave.acquired = wave.seen;
    wave.has_fenced |= flags & contract::releases && !(flags & contract::atomic);
  }
  if (!(flags & contract::releases) || scope_of(flags) < contract::block_scope) return;
  wave.to_block = {{block, barrier, number, wave.time}, wave.seen, 0};
  if (is_wide) wave.to_device = wave.to_block;
  wave.releases_to_system |= scope_of(flags) == contract::system_scope;
  wave.time = ++time_;
}

// The waves of a block share their cache, so between them no acquire fence is looked for.
void BlockOrder::read_atomic(uint32_t number, const Access& access) {
  OfWave& wave = waves[number];
  Facts& facts = launch_->facts;
  const uint64_t taker = uint64_t(block) << 8 | number;
  const Facts::Set near = releases_.take(access.address, taker);
  const Facts::Set far =
      scope_of(access.flags) >= contract::device_scope ? launch_->releases.take(access.address, taker) : 0;
  wave.seen = facts.join(facts.join(wave.seen, near), far);
  wave.acquired = wave.has_fenced ? wave.seen : facts.join(wave.acquired, near);
}

bool BlockOrder::write_atomic(uint32_t number, const Access& access) {
  OfWave& wave = waves[number];
  if (const Facts::Set near = set_of(wave.to_block)) releases_.give(launch_->facts, access.address, near);
  const bool is_wide = scope_of(access.flags) >= contract::device_scope && access.region->kind != Region::shared;
  const Facts::Set far = is_wide ? set_of(wave.to_device) : 0;
  if (far) launch_->releases.give(launch_->facts, access.address, far);
  return far;
}

}  // namespace rocm_cpu
