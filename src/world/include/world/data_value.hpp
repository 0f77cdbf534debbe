#pragma once

#include <cstdint>

#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// One value that a stage keeps across scenes. Moving a DataValue leaves the value where it is.
class DataValue {
 public:
  DataValue(const StoredType& type, void (*construct)(void* memory));
  DataValue(const DataValue& other);
  DataValue(DataValue&& other) noexcept;
  DataValue& operator=(DataValue other) noexcept;
  ~DataValue();

  [[nodiscard]] const StoredType& Type() const { return *type_; }
  [[nodiscard]] void* Value() const { return value_; }
  // Its part of the stage's hash. That is 0 while it has its first value, so that only reading it changes nothing.
  [[nodiscard]] std::uint64_t HashDelta() const { return Hash() - initialHash_; }

 private:
  [[nodiscard]] std::uint64_t Hash() const;

  const StoredType* type_;
  void* value_ = nullptr;
  std::uint64_t initialHash_ = 0;
};

}  // namespace butai::detail
