// Values that outlast scenes.
#include "world/data_value.hpp"

#include <cstring>

#include "world/engine.hpp"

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

DataValue::DataValue(const StoredType& type, void (*construct)(void*))
    : type_(&type), value_(MakeValue(type, construct)), initialHash_(Hash()) {}

DataValue::DataValue(const DataValue& other)
    : type_(other.type_),
      value_(MakeValue(*type_, [&](void* memory) { other.type_->copy(memory, other.value_); })),
      initialHash_(other.initialHash_) {}

DataValue::DataValue(DataValue&& other) noexcept
    : type_(other.type_), value_(std::exchange(other.value_, nullptr)), initialHash_(other.initialHash_) {}

DataValue& DataValue::operator=(DataValue other) noexcept {
  std::swap(type_, other.type_);
  std::swap(value_, other.value_);
  std::swap(initialHash_, other.initialHash_);
  return *this;
}

DataValue::~DataValue() {
  if (value_ == nullptr) return;
  type_->destroy(value_);
  ::operator delete(value_, std::align_val_t{type_->alignment});
}

}  // namespace detail

void* Stage::FindStoredData(TypeId type) const {
  for (const detail::DataValue& value : engine_->world.data) {
    if (value.Type().id == type) return value.Value();
  }
  return nullptr;
}

void* Stage::AddStoredData(const detail::StoredType& type, void (*construct)(void*)) {
  return engine_->world.data.emplace_back(type, construct).Value();
}

}  // namespace butai
