#include "host/tuning_format.hpp"

#include <algorithm>
#include <cmath>

#include "text/strings.hpp"
#include "toml.hpp"

namespace butai::host {
namespace {

using detail::TunableInfo;
using detail::TunableKind;

SourcePosition PositionOf(const toml::source_region& region, const std::string& file) {
  return {file, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

toml::table ParseToml(const std::string& decoded, const std::string& file) {
  // The library recurses once for each part of a dotted key, with no limit of its own.
  constexpr std::size_t kMaxLineBytes = 1000;
  for (std::size_t start = 0; start < decoded.size();) {
    const std::size_t end = std::min(decoded.find('\n', start), decoded.size());
    const std::string_view line = std::string_view(decoded).substr(start, end - start);
    if (line.size() > kMaxLineBytes && !text::Trim(line).starts_with('#'))
      throw InputError(text::Locator(decoded, file).At(start), "the line is longer than 1,000 bytes");
    start = end + 1;
  }
  try {
    return toml::parse(decoded);
  } catch (const toml::parse_error& error) {
    throw InputError(PositionOf(error.source(), file),
                     std::string(error.description()) + ". A line is written like this: \"Roll speed\" = 9.5");
  }
}

double ValueFor(const toml::node& node, const TunableInfo& tunable, const std::string& file) {
  if (tunable.kind == TunableKind::Switch) {
    if (node.is_boolean()) return node.as_boolean()->get() ? 1 : 0;
    throw InputError(PositionOf(node.source(), file), text::Quote(tunable.name) + " must be true or false");
  }
  const bool isInt = tunable.kind == TunableKind::Int;
  double value =
      node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_exact<double>().value_or(NAN);
  if (!isInt && std::abs(value) <= std::numeric_limits<float>::max()) value = static_cast<float>(value);
  if (value >= tunable.low && value <= tunable.high && (!isInt || value == std::floor(value))) return value;
  throw InputError(PositionOf(node.source(), file),
                   text::Quote(tunable.name) + " must be a " + (isInt ? "whole " : "") + "number from " +
                       TextOf(tunable.kind, tunable.low) + " to " + TextOf(tunable.kind, tunable.high) +
                       (node.is_string() ? ", with no quotes" : ""));
}

// Calls `visit(name, key, node)` for each node, with its groups in the name. It looks inside a table if that returns
// true.
template <class Visit>
void ForEachNode(const toml::table& table, const std::string& prefix, const Visit& visit) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    if (visit(name, key, node) && node.is_table()) ForEachNode(*node.as_table(), name + '/', visit);
  }
}

const toml::node* FindNode(const toml::table& root, std::string_view wanted) {
  const toml::node* found = nullptr;
  ForEachNode(root, "", [&](const std::string& name, const toml::key& /*key*/, const toml::node& node) {
    if (name == wanted) found = &node;
    return wanted.starts_with(name + '/');
  });
  return found;
}

// Columns count characters.
std::size_t OffsetOf(const std::string& decoded, toml::source_position position) {
  std::size_t offset = 0;
  for (toml::source_index line = 1; line < position.line; ++line) offset = decoded.find('\n', offset) + 1;
  for (toml::source_index column = 1; column < position.column && offset < decoded.size(); ++column) {
    while ((decoded[++offset] & 0xC0) == 0x80) {
    }
  }
  return offset;
}

// "Player/Roll speed" gives Player."Roll speed".
std::string KeyOf(std::string_view name) {
  const std::string_view first = name.substr(0, name.find('/'));
  const bool isBare =
      std::ranges::all_of(first, [](char c) { return text::IsLetter(c) || text::IsDigit(c) || c == '_' || c == '-'; });
  const std::string key = isBare ? std::string(first) : text::JsonString(first);
  return first.size() < name.size() ? key + '.' + KeyOf(name.substr(first.size() + 1)) : key;
}

// The places for a new line, the best first. Which of them TOML allows depends on how the file names its tables.
std::vector<std::string> WithNewLine(std::string decoded, const toml::table& root, std::string_view name,
                                     const std::string& value) {
  if (!decoded.empty() && !decoded.ends_with('\n')) decoded += '\n';
  const auto lineFor = [&](std::string_view key) { return KeyOf(key) + " = " + value + '\n'; };
  std::vector<std::string> texts;
  for (std::size_t slash = name.rfind('/'); slash != std::string_view::npos; slash = name.rfind('/', slash - 1)) {
    const toml::node* group = FindNode(root, name.substr(0, slash));
    const std::string line = lineFor(name.substr(slash + 1));
    if (group != nullptr)
      texts.push_back(std::string(decoded).insert(OffsetOf(decoded, {group->source().begin.line + 1, 1}), line));
    texts.push_back(std::string(decoded)
                        .append(decoded.empty() ? "[" : "\n[")
                        .append(KeyOf(name.substr(0, slash)))
                        .append("]\n")
                        .append(line));
  }
  texts.push_back(decoded + lineFor(name));
  texts.push_back(lineFor(name) + decoded);
  return texts;
}

bool HasValue(const std::string& decoded, std::string_view name) {
  try {
    return FindNode(toml::parse(decoded), name) != nullptr;
  } catch (const toml::parse_error&) {
    return false;
  }
}

}  // namespace

detail::TunedValues ParseTuning(std::string bytes, const std::string& file, std::span<const TunableInfo> tunables,
                                const text::WarningSink& warn) {
  const toml::table root = ParseToml(text::Decode(std::move(bytes), file, {.warn = warn}), file);
  std::vector<std::string> names;
  for (const TunableInfo& tunable : tunables) names.push_back(tunable.name);
  detail::TunedValues values;
  ForEachNode(root, "", [&](const std::string& name, const toml::key& key, const toml::node& node) {
    if (const auto tunable = std::ranges::find(tunables, name, &TunableInfo::name); tunable != tunables.end()) {
      if (!values.emplace(name, ValueFor(node, *tunable, file)).second)
        throw InputError(PositionOf(key.source(), file), text::Quote(name) + " is set twice");
    } else if (!node.is_table()) {
      warn(PositionOf(key.source(), file),
           "the game has no Tunable " + text::Quote(name) + text::DidYouMean(name, names));
    }
    return true;
  });
  return values;
}

std::string WithTunedValue(std::string bytes, const std::string& file, const TunableInfo& tunable, double value) {
  const bool hasWindowsLineEnds = bytes.find("\r\n") != std::string::npos;
  std::string decoded =
      text::Decode(std::move(bytes), file, {.warn = [](const SourcePosition&, const std::string&) {}});
  const toml::table root = ParseToml(decoded, file);
  const std::string digits = TextOf(tunable.kind, value);
  std::vector<std::string> texts;
  if (const toml::node* node = FindNode(root, tunable.name); node == nullptr) {
    texts = WithNewLine(decoded, root, tunable.name, digits);
  } else if (node->is_value()) {
    const std::size_t begin = OffsetOf(decoded, node->source().begin);
    texts.push_back(decoded.replace(begin, OffsetOf(decoded, node->source().end) - begin, digits));
  }
  const auto good =
      std::ranges::find_if(texts, [&](const std::string& changed) { return HasValue(changed, tunable.name); });
  if (good == texts.end())
    throw InputError({file}, "there is no place for " + text::Quote(tunable.name) + "; write its line yourself");
  std::string result;
  for (const char c : *good) result.append(c == '\n' && hasWindowsLineEnds ? "\r" : "") += c;
  return result;
}

}  // namespace butai::host
