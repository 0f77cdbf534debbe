#pragma once

#include <cstdint>

#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// One value that a stage keeps across scenes. Moving a Datum leaves the value where it is.
class Datum {
 public:
  Datum(const StoredType& type, void (*construct)(void* memory));
  Datum(const Datum& other);
  Datum(Datum&& other) noexcept;
  Datum& operator=(Datum other) noexcept;
  ~Datum();

  [[nodiscard]] const StoredType& Type() const { return *type_; }
  [[nodiscard]] void* Value() const { return value_; }
  // Its part of the stage's hash. That is 0 while it is as it started, so merely looking at it changes nothing.
  [[nodiscard]] std::uint64_t Change() const { return Hash() - firstHash_; }

 private:
  [[nodiscard]] std::uint64_t Hash() const;

  const StoredType* type_;
  void* value_ = nullptr;
  std::uint64_t firstHash_ = 0;
};

}  // namespace butai::detail
