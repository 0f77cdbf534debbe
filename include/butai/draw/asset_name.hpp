#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace butai {

/// The UTF-8 path of a model, image, font or sound, or the name of a clip or node, in four bytes that any component
/// may hold. Making one loads nothing. Each different text is kept until the program ends.
class AssetName {
 public:
  AssetName() = default;
  AssetName(std::string_view text);
  AssetName(const char* text) : AssetName(std::string_view(text != nullptr ? text : "")) {}
  AssetName(const std::string& text) : AssetName(std::string_view(text)) {}

  /// Lasts until the program ends.
  [[nodiscard]] std::string_view Text() const;
  [[nodiscard]] bool IsEmpty() const { return index_ == 0; }

  /// Lets it be passed to Fields::Add.
  operator std::string_view() const { return Text(); }
  bool operator==(const AssetName&) const = default;
  template <std::convertible_to<std::string_view> String>
  bool operator==(const String& text) const {
    return Text() == std::string_view(text);
  }
  /// By text, so the order is the same in every run.
  bool operator<(const AssetName& other) const { return index_ != other.index_ && Text() < other.Text(); }

 private:
  std::uint32_t index_ = 0;  // Given out in order of first use, so nothing may be ordered or hashed by it.
};

/// Any number of names, also in four bytes: `{"Helmet", "Cape"}`.
class AssetNames {
 public:
  AssetNames() = default;
  AssetNames(std::initializer_list<std::string_view> names);

  /// These and one more.
  [[nodiscard]] AssetNames With(std::string_view name) const;
  /// The names, each followed by a line end.
  [[nodiscard]] std::string_view Text() const { return lines_.Text(); }

  bool operator==(const AssetNames&) const = default;

 private:
  AssetName lines_;
};

}  // namespace butai
