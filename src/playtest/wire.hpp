// The bytes of messages between copies of one program, which agree on every layout.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace butai::playtest {

// A value is plain bytes, a string, a vector, or a struct whose Members() ties its fields.
template <class T>
void Encode(std::string& bytes, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
  } else if constexpr (requires { value.size(); }) {
    Encode(bytes, value.size());
    for (const auto& element : value) Encode(bytes, element);
  } else {
    std::apply([&](const auto&... members) { (Encode(bytes, members), ...); }, const_cast<T&>(value).Members());
  }
}

// False if the bytes end too soon, as when a game has overwritten its worker's memory.
template <class T>
bool Decode(std::string_view& bytes, T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    if (bytes.size() < sizeof(T)) return false;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(T));
    bytes.remove_prefix(sizeof(T));
    return true;
  } else if constexpr (requires { value.size(); }) {
    std::size_t count = 0;
    if (!Decode(bytes, count) || count > bytes.size()) return false;
    value.resize(count);
    for (auto& element : value) {
      if (!Decode(bytes, element)) return false;
    }
    return true;
  } else {
    return std::apply([&](auto&... members) { return (Decode(bytes, members) && ...); }, value.Members());
  }
}

template <class T>
std::string Encoded(const T& value) {
  std::string bytes;
  Encode(bytes, value);
  return bytes;
}

}  // namespace butai::playtest
