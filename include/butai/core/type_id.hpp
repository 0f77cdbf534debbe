// Names and identities of types, without RTTI.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace butai {
namespace detail {

template <class T>
constexpr std::string_view SignatureWith() {
#if defined(_MSC_VER) && !defined(__clang__)
  return __FUNCSIG__;
#else
  return __PRETTY_FUNCTION__;
#endif
}

// Drops template arguments and scopes, which each compiler spells in its own way.
constexpr std::string_view PlainName(std::string_view name) {
  if (name.ends_with('>')) {
    int depth = 0;
    do {
      depth += static_cast<int>(name.back() == '>') - static_cast<int>(name.back() == '<');
      name.remove_suffix(1);
    } while (depth > 0 && !name.empty());
  }
  return name.substr(name.find_last_of(": ") + 1);
}

template <class T>
constexpr std::string_view TypeName() {
  constexpr std::string_view kProbe = SignatureWith<double>();
  constexpr std::size_t kBefore = kProbe.find("double");
  constexpr std::size_t kAround = kProbe.size() - std::string_view("double").size();
  return PlainName(SignatureWith<T>().substr(kBefore, SignatureWith<T>().size() - kAround));
}

struct TypeTag {
  std::string_view name;
};

// Not const, so that no linker folds the tags of two types with one name.
template <class T>
inline constinit TypeTag typeTag{TypeName<T>()};

}  // namespace detail

/// Equal for equal types; `id->name` is the type's name without scopes or template arguments.
using TypeId = const detail::TypeTag*;

/// The identity of T, ignoring const and references.
template <class T>
constexpr TypeId TypeIdOf() {
  return &detail::typeTag<std::remove_cvref_t<T>>;
}

}  // namespace butai
