#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace butai::nav::detail {

/// The nodes that wait to be expanded, in buckets by estimated cost: last in, first out within a bucket.
/// That is much cheaper than a heap. It is only roughly in order, so a search must reopen a node whose cost falls,
/// and go on until the bucket of its best route is empty.
template <class Item>
class OpenList {
 public:
  /// Buckets are 2^shift wide. No estimate will be under `lowest`, or over the last one taken by more than `reach`.
  void Reset(int shift, std::uint64_t lowest, std::uint64_t maxIncrease) {
    for (std::uint64_t bucket = current_; bucket <= highest_ && !heads_.empty(); ++bucket) HeadOf(bucket) = 0;
    const std::size_t size = std::bit_ceil(static_cast<std::size_t>(maxIncrease >> shift) + 2);
    if (heads_.size() < size) heads_.resize(size);
    mask_ = size - 1;
    shift_ = shift;
    current_ = highest_ = lowest >> shift;
    entries_.resize(1);
    free_ = 0;
  }

  /// Where the bucket starts from which the last item was taken.
  [[nodiscard]] std::uint64_t Lowest() const { return current_ << shift_; }

  [[nodiscard]] bool HasMoreInBucket() const { return heads_[static_cast<std::size_t>(current_ & mask_)] != 0; }

  void Push(std::uint64_t estimate, Item item) {
    const std::uint64_t bucket = estimate >> shift_;
    highest_ = std::max(highest_, bucket);
    std::uint32_t at = free_;
    if (at != 0) {
      free_ = entries_[at].next;
    } else {
      at = static_cast<std::uint32_t>(entries_.size());
      entries_.emplace_back();
    }
    std::uint32_t& head = HeadOf(bucket);
    entries_[at] = {item, head};
    head = at;
  }

  /// False when nothing is left that could be estimated under `bound`.
  bool Pop(std::uint64_t bound, Item& item) {
    while (HeadOf(current_) == 0) {
      if (current_ >= std::min(highest_, bound >> shift_)) return false;
      ++current_;
    }
    std::uint32_t& head = HeadOf(current_);
    const std::uint32_t at = head;
    item = entries_[at].item;
    head = entries_[at].next;
    entries_[at].next = free_;
    free_ = at;
    return true;
  }

 private:
  std::uint32_t& HeadOf(std::uint64_t bucket) { return heads_[static_cast<std::size_t>(bucket & mask_)]; }

  // Entry 0 ends every list.
  struct Entry {
    Item item;
    std::uint32_t next;
  };

  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
  std::uint32_t free_ = 0;
  std::uint64_t mask_ = 0;
  std::uint64_t current_ = 0;
  std::uint64_t highest_ = 0;
  int shift_ = 0;
};

}  // namespace butai::nav::detail
