#include "world/pool_view.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "world/engine.hpp"

namespace butai::detail {
namespace {

std::align_val_t PageAlignment(const StoredType& type) {
  return std::align_val_t{std::max(type.alignment, detail::kCacheLine)};
}

// A destructor that used the stage would find it half gone, so it gets a misuse message instead.
void DestroyStored(const StoredType& type, void* value) {
  if (type.asMember != nullptr) Access::Detach(*type.asMember(value));
  type.destroy(value);
}

}  // namespace

std::uint32_t NextStoredTypeIndex() {
  static std::atomic<std::uint32_t> next{kTransformIndex + 1};
  return next++;
}

SlotPool::SlotPool(const StoredType& type) : type_(&type), layout_(type.size) {}

SlotPool::~SlotPool() {
  Clear();
  for (std::byte* block : blocks_) ::operator delete(block, PageAlignment(*type_));
}

SlotPool& SlotPool::operator=(SlotPool&& other) noexcept {
  std::swap(pages_, other.pages_);
  std::swap(blocks_, other.blocks_);
  std::swap(unused_, other.unused_);
  std::swap(blockBytes_, other.blockBytes_);
  std::swap(isWatched, other.isWatched);
  std::swap(type_, other.type_);
  std::swap(layout_, other.layout_);
  return *this;
}

SlotPool& SlotPool::operator=(const SlotPool& other) {
  if (this == &other) return *this;
  Clear();
  if (other.type_ == nullptr) return *this;
  if (type_ != other.type_) *this = SlotPool(*other.type_);
  isWatched = other.isWatched;
  pages_.resize(std::max(pages_.size(), other.pages_.size()));
  for (std::size_t index = 0; index < other.pages_.size(); ++index) {
    const Page& from = other.pages_[index];
    Page& to = pages_[index];
    if (from.used == 0) continue;
    Allocate(to);
    if (type_->isPlainBytes) {
      std::memcpy(to.bytes, from.bytes, layout_.size * static_cast<std::size_t>(std::bit_width(from.used)));
      to.used = from.used;
      continue;
    }
    for (std::uint64_t left = from.used; left != 0; left &= left - 1) {
      const int at = std::countr_zero(left);
      type_->copy(to.bytes + at * layout_.size, from.bytes + at * layout_.size);
      to.used |= std::uint64_t{1} << at;
    }
  }
  return *this;
}

void SlotPool::CopyRange(Slot first, Slot last, void* array) const {
  for (Slot end = first; first < last && (first >> layout_.shift) < pages_.size(); first = end) {
    end = std::min(last, (first | layout_.mask) + 1);
    if (pages_[first >> layout_.shift].used != 0)
      std::memcpy(static_cast<std::byte*>(array) + first * layout_.size, At(first), (end - first) * layout_.size);
  }
}

void SlotPool::ListSlots(std::vector<Slot>& slots) const {
  std::size_t count = slots.size();
  for (const Page& page : pages_) count += std::popcount(page.used);
  if (count > slots.capacity()) slots.reserve(count + count / 8);
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    const auto first = static_cast<Slot>(index << layout_.shift);
    for (std::uint64_t left = pages_[index].used; left != 0; left &= left - 1)
      slots.push_back(first + std::countr_zero(left));
  }
}

void* SlotPool::Reserve(Slot slot) {
  if ((slot >> layout_.shift) >= pages_.size()) pages_.resize((slot >> layout_.shift) + 1);
  Allocate(pages_[slot >> layout_.shift]);
  return std::memset(At(slot), 0, layout_.size);
}

void SlotPool::Erase(Slot slot) {
  void* value = Find(slot);
  if (value == nullptr) return;
  pages_[slot >> layout_.shift].used &= ~(std::uint64_t{1} << (slot & layout_.mask));
  DestroyStored(*type_, value);
}

std::size_t SlotPool::Bytes() const { return blockBytes_ + pages_.capacity() * sizeof(Page); }

void SlotPool::Clear() {
  for (Page& page : pages_) {
    for (std::uint64_t left = std::exchange(page.used, 0); left != 0 && !type_->isPlainBytes; left &= left - 1) {
      DestroyStored(*type_, page.bytes + std::countr_zero(left) * layout_.size);
    }
  }
}

void SlotPool::Allocate(Page& page) {
  constexpr std::size_t kGrowthDivisor = 32;  // So at most this part of a pool is unused.
  if (page.bytes != nullptr) return;
  const std::size_t pageBytes = layout_.size << layout_.shift;
  if (unused_.empty()) {
    const std::size_t bytes = (1 + blockBytes_ / kGrowthDivisor / pageBytes) * pageBytes;
    blocks_.push_back(nullptr);
    blocks_.back() = static_cast<std::byte*>(::operator new(bytes, PageAlignment(*type_)));
    unused_ = {blocks_.back(), bytes};
    blockBytes_ += bytes;
  }
  page.bytes = unused_.data();
  unused_ = unused_.subspan(pageBytes);
}

}  // namespace butai::detail
