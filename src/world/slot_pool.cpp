#include "world/slot_pool.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "world/engine.hpp"

namespace butai::detail {
namespace {

constexpr std::size_t kPageBytes = 32768;
constexpr std::size_t kCacheLine = 64;

std::align_val_t PageAlignment(const StoredType& type) {
  return std::align_val_t{std::max(type.alignment, kCacheLine)};
}

// A destructor that used the stage would find it half gone, so it gets a misuse message instead.
void DestroyStored(const StoredType& type, void* value) {
  if (type.asMember != nullptr) Access::Detach(*type.asMember(value));
  type.destroy(value);
}

}  // namespace

std::uint32_t NextStoredTypeIndex() {
  static std::atomic<std::uint32_t> next{0};
  return next++;
}

SlotPool::SlotPool(const StoredType& type) : type_(&type), size_(type.size) {
  const std::size_t slots = std::bit_floor(std::clamp<std::size_t>(kPageBytes / size_, 1, 64));
  shift_ = static_cast<std::uint32_t>(std::countr_zero(slots));
  mask_ = static_cast<std::uint32_t>(slots - 1);
}

SlotPool::~SlotPool() {
  Clear();
  for (const Page& page : pages_) ::operator delete(page.bytes, PageAlignment(*type_));
}

SlotPool& SlotPool::operator=(SlotPool&& other) noexcept {
  std::swap(pages_, other.pages_);
  std::swap(type_, other.type_);
  std::swap(size_, other.size_);
  std::swap(shift_, other.shift_);
  std::swap(mask_, other.mask_);
  return *this;
}

SlotPool& SlotPool::operator=(const SlotPool& other) {
  if (this == &other) return *this;
  Clear();
  if (other.type_ == nullptr) return *this;
  if (type_ != other.type_) *this = SlotPool(*other.type_);
  pages_.resize(std::max(pages_.size(), other.pages_.size()));
  for (std::size_t index = 0; index < other.pages_.size(); ++index) {
    const Page& from = other.pages_[index];
    Page& to = pages_[index];
    if (from.used == 0) continue;
    Allocate(to);
    if (type_->isPlainBytes) {
      std::memcpy(to.bytes, from.bytes, size_ * static_cast<std::size_t>(std::bit_width(from.used)));
      to.used = from.used;
      continue;
    }
    for (std::uint64_t left = from.used; left != 0; left &= left - 1) {
      const int at = std::countr_zero(left);
      type_->copy(to.bytes + at * size_, from.bytes + at * size_);
      to.used |= std::uint64_t{1} << at;
    }
  }
  return *this;
}

void* SlotPool::Reserve(Slot slot) {
  if ((slot >> shift_) >= pages_.size()) pages_.resize((slot >> shift_) + 1);
  Allocate(pages_[slot >> shift_]);
  return std::memset(At(slot), 0, size_);
}

void SlotPool::Erase(Slot slot) {
  void* value = Find(slot);
  if (value == nullptr) return;
  pages_[slot >> shift_].used &= ~(std::uint64_t{1} << (slot & mask_));
  DestroyStored(*type_, value);
}

std::size_t SlotPool::Bytes() const {
  const auto count = std::count_if(pages_.begin(), pages_.end(), [](const Page& p) { return p.bytes != nullptr; });
  return static_cast<std::size_t>(count) * (size_ << shift_) + pages_.capacity() * sizeof(Page);
}

void SlotPool::Clear() {
  for (Page& page : pages_) {
    for (std::uint64_t left = std::exchange(page.used, 0); left != 0 && !type_->isPlainBytes; left &= left - 1) {
      DestroyStored(*type_, page.bytes + std::countr_zero(left) * size_);
    }
  }
}

void SlotPool::Allocate(Page& page) const {
  if (page.bytes != nullptr) return;
  page.bytes = static_cast<std::byte*>(::operator new(size_ << shift_, PageAlignment(*type_)));
}

}  // namespace butai::detail
