#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "driver.hpp"
#include "host/simulation.hpp"
#include "monitor.hpp"
#include "world/system.hpp"

namespace butai::playtest {

// A run at the end of a step.
struct RunState {
  host::Checkpoint checkpoint;
  Monitor monitor;
  DriverState driver;
};

// The states at the ends of paths, within a cap on memory. It drops those that were used longest ago. Any of them can
// be made again by playing its path, so no result depends on what it holds.
class SnapshotCache {
 public:
  explicit SnapshotCache(std::size_t maxBytes) : maxBytes_(maxBytes) {}

  // It lasts until the next Add.
  const RunState* Find(std::uint64_t pathKey);
  // `shared` is the memory that the state shares with others.
  void Add(std::uint64_t pathKey, RunState state, detail::SharedBlocks shared);
  [[nodiscard]] std::size_t Bytes() const { return bytes_; }

 private:
  struct Entry {
    std::uint64_t key;
    RunState state;
    detail::SharedBlocks shared;
    std::size_t ownBytes;
  };
  struct SharedUse {
    std::size_t users = 0;
    std::size_t bytes = 0;
  };

  std::size_t maxBytes_;
  std::size_t bytes_ = 0;
  std::list<Entry> entries_;  // The latest first.
  std::unordered_map<std::uint64_t, std::list<Entry>::iterator> byKey_;
  std::unordered_map<const void*, SharedUse> sharedUses_;
};

}  // namespace butai::playtest
