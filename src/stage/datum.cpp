// Values that outlast scenes.
#include "stage/datum.hpp"

#include <cstring>

#include "stage/engine.hpp"

namespace butai {
namespace detail {
namespace {

// Zeroed first, so that members left uninitialised are at least the same in every run.
template <class Construct>
void* MakeValue(const StoredType& type, const Construct& construct) {
  const auto release = [&](void* memory) { ::operator delete(memory, std::align_val_t{type.alignment}); };
  std::unique_ptr<void, decltype(release)> memory(::operator new(type.size, std::align_val_t{type.alignment}), release);
  construct(std::memset(memory.get(), 0, type.size));
  return memory.release();
}

}  // namespace

Datum::Datum(const StoredType& type, void (*construct)(void*))
    : type_(&type), value_(MakeValue(type, construct)), firstHash_(Hash()) {}

Datum::Datum(const Datum& other)
    : type_(other.type_),
      value_(MakeValue(*type_, [&](void* memory) { other.type_->copy(memory, other.value_); })),
      firstHash_(other.firstHash_) {}

Datum::Datum(Datum&& other) noexcept
    : type_(other.type_), value_(std::exchange(other.value_, nullptr)), firstHash_(other.firstHash_) {}

Datum& Datum::operator=(Datum other) noexcept {
  std::swap(type_, other.type_);
  std::swap(value_, other.value_);
  std::swap(firstHash_, other.firstHash_);
  return *this;
}

Datum::~Datum() {
  if (value_ == nullptr) return;
  type_->destroy(value_);
  ::operator delete(value_, std::align_val_t{type_->alignment});
}

}  // namespace detail

void* Stage::FindStoredData(TypeId type) const {
  for (const detail::Datum& datum : engine_->world.data) {
    if (datum.Type().id == type) return datum.Value();
  }
  return nullptr;
}

void* Stage::AddStoredData(const detail::StoredType& type, void (*construct)(void*)) {
  return engine_->world.data.emplace_back(type, construct).Value();
}

}  // namespace butai
