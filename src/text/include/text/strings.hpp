// Comparing what people typed, and quoting it for messages and JSON. Nothing here depends on the locale.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace butai::text {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The bytes in the space that starts `text`, or 0. No-break, zero-width and Japanese spaces count.
std::size_t LeadingSpace(std::string_view text);
std::string_view Trim(std::string_view text);
/// Full-width letters, digits and signs, typographic minus signs and special spaces as ASCII.
std::string ToHalfWidth(std::string_view text);
/// Half-width and lower case, with no spaces, underscores, hyphens or dots: "Pos_X" and "ｐｏｓ x" give "posx".
std::string Fold(std::string_view text);
/// Ignores the case of ASCII letters.
bool EqualsIgnoringCase(std::string_view a, std::string_view b);

/// A value for a message: in quotes, cut if long, with control characters and invalid bytes escaped.
std::string Quote(std::string_view value, int maxCharacters = 60);
inline std::string QuotePath(std::string_view path) { return Quote(path, 1000); }
/// Quoted names for a message: "a", "b" and "c". A long list is cut.
std::string QuoteList(std::span<const std::string> names);
/// The name that `typed` most likely means, if any is close. In a tie, the first.
std::optional<std::string> NearestName(std::string_view typed, std::span<const std::string> names);
/// ` (did you mean "name"?)`, or empty if no name is close.
std::string DidYouMean(std::string_view typed, std::span<const std::string> names);

/// A JSON string with its quotes. Bytes that aren't UTF-8 become U+FFFD.
std::string JsonString(std::string_view value);
inline void AppendJsonString(std::string& json, std::string_view value) { json += JsonString(value); }

}  // namespace butai::text
