#pragma once

#include <string>
#include <string_view>

#include "butai/bt/tree.hpp"

namespace butai::bt::detail {

inline std::string Quote(std::string_view name) { return std::string("\"").append(name).append("\""); }
[[noreturn]] void RefuseTree(const std::string& why);
std::string_view NameOf(NodeKind kind);
std::string CaptionOf(NodeKind kind, const std::string& name, const Body& body);
// `firstName` is the first name inside a node that has none itself.
std::string LabelOf(const NodeInfo& node, std::string_view firstName);

inline bool IsLeaf(NodeKind kind) { return kind <= NodeKind::Wait; }
// It may keep its child from starting.
inline bool IsGate(NodeKind kind) {
  return kind == NodeKind::While || kind == NodeKind::When || kind == NodeKind::Cooldown;
}
inline bool IsChoice(NodeKind kind) { return kind == NodeKind::RandomChoice || kind == NodeKind::UtilityChoice; }
inline bool IsParallel(NodeKind kind) { return kind == NodeKind::Parallel || kind == NodeKind::Race; }

}  // namespace butai::bt::detail
