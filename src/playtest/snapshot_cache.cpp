#include "snapshot_cache.hpp"

namespace butai::playtest {

const RunState* SnapshotCache::Find(std::uint64_t pathKey) {
  const auto found = byKey_.find(pathKey);
  if (found == byKey_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return &found->second->state;
}

void SnapshotCache::Add(std::uint64_t pathKey, RunState state, detail::SharedBlocks shared) {
  constexpr std::size_t kBytesOfMapNode = 64;
  if (byKey_.contains(pathKey)) return;
  const std::size_t ownBytes =
      sizeof(Entry) + state.checkpoint.snapshot.Bytes() + state.monitor.HeapBytes() + shared.size() * kBytesOfMapNode;
  bytes_ += ownBytes;
  for (const auto& [block, bytes] : shared) {
    SharedUse& use = sharedUses_[block];
    if (use.users++ == 0) bytes_ += use.bytes = bytes;
  }
  entries_.push_front({pathKey, std::move(state), std::move(shared), ownBytes});
  byKey_[pathKey] = entries_.begin();

  for (; bytes_ > maxBytes_ && !entries_.empty(); entries_.pop_back()) {
    const Entry& oldest = entries_.back();
    bytes_ -= oldest.ownBytes;
    for (const auto& [block, bytes] : oldest.shared) {
      const auto use = sharedUses_.find(block);
      if (--use->second.users > 0) continue;
      bytes_ -= use->second.bytes;
      sharedUses_.erase(use);
    }
    byKey_.erase(oldest.key);
  }
}

}  // namespace butai::playtest
