// A tree in words and diagrams.
#include "butai/bt/tree.hpp"

#include <array>
#include <cstdio>

#include "bt/call.hpp"
#include "butai/fsm/diagram.hpp"
#include "node_names.hpp"

namespace butai::bt {
namespace {

std::string NumberText(float value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", static_cast<double>(value));
  return text.data();
}

std::string DiagramName(std::size_t node) { return std::string("n").append(std::to_string(node)); }

// What an option's score is made of.
std::string MeasuresOf(const NodeInfo& node) {
  std::string text;
  for (const std::string& measure : node.measures) text.append(text.empty() ? "" : ", ").append(measure);
  return text;
}

bool IsCondition(NodeKind kind) {
  return kind == NodeKind::If || kind == NodeKind::While || kind == NodeKind::When || kind == NodeKind::Until;
}

}  // namespace

std::string_view detail::NameOf(NodeKind kind) {
  constexpr std::array kNames{"Task",     "If",           "Wait",          "Sequence", "Selector", "Parallel",
                              "Race",     "RandomChoice", "UtilityChoice", "While",    "When",     "Until",
                              "Cooldown", "Timeout",      "Repeat",        "Invert"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string detail::CaptionOf(NodeKind kind, const std::string& name, const Body& body) {
  if (kind == NodeKind::Task) return name;
  std::string caption(NameOf(kind));
  const bool isTimed = kind == NodeKind::Wait || kind == NodeKind::Cooldown || kind == NodeKind::Timeout;
  if (isTimed && body.duration.measure.thunk == nullptr)
    caption.append(" ").append(NumberText(body.duration.seconds)).append(" s");
  if (body.count > 0) caption.append(" ").append(std::to_string(body.count)).append(" times");
  return name.empty() ? caption : caption.append(IsCondition(kind) ? " " : ": ").append(name);
}

std::string detail::LabelOf(const NodeInfo& node, std::string_view firstName) {
  if (!node.name.empty()) return Quote(node.name);
  const std::string kind = std::string("the ").append(NameOf(node.kind));
  return firstName.empty() ? kind : kind + " of " + Quote(firstName);
}

std::string detail::LabelOf(const Tree& tree, NodeIndex node) {
  std::size_t named = node;
  while (tree.Nodes()[named].name.empty()) ++named;
  return LabelOf(tree.Nodes()[node], tree.Nodes()[named].name);
}

std::string Tree::Explain(const Change& change) const {
  const std::string by = change.by < nodes_.size() ? detail::LabelOf(*this, change.by) : "";
  switch (change.cause) {
    case Cause::Start:
      return "the tree starts";
    case Cause::Task:
      return by + (change.holds ? " succeeded" : " failed");
    case Cause::Condition:
      return by + (change.holds ? " is true" : " is false");
    case Cause::Cooldown:
      return by + (change.holds ? " is over" : " is not over");
    case Cause::Timeout:
      return by + " ran out";
    case Cause::Score:
      return by + (change.holds ? " has the best score" : " has no option left");
    case Cause::Chance:
      return by + (change.holds ? " was drawn" : " has no option left");
    case Cause::Stop:
      break;
  }
  return "the tree is stopped";
}

std::string ToMermaid(const Tree& tree) {
  std::string out = "flowchart TD\n";
  for (std::size_t i = 0; i < tree.Nodes().size(); ++i) {
    const NodeInfo& node = tree.Nodes()[i];
    const bool isTask = detail::IsLeaf(node.kind);
    out.append("  ").append(DiagramName(i)).append(IsCondition(node.kind) ? "{{\"" : isTask ? "([\"" : "[\"");
    out.append(fsm::detail::MermaidText(node.caption))
        .append(IsCondition(node.kind) ? "\"}}\n"
                : isTask               ? "\"])\n"
                                       : "\"]\n");
    if (node.parent == kNoNode) continue;
    out.append("  ").append(DiagramName(node.parent)).append(" -->");
    if (!node.measures.empty()) out.append("|\"").append(fsm::detail::MermaidText(MeasuresOf(node))).append("\"|");
    out.append(" ").append(DiagramName(i)).append("\n");
  }
  return out;
}

std::string ToGraphviz(const Tree& tree) {
  std::string out = "digraph {\n  ordering=out;\n  node [shape=box];\n";
  for (std::size_t i = 0; i < tree.Nodes().size(); ++i) {
    const NodeInfo& node = tree.Nodes()[i];
    out.append("  ").append(DiagramName(i)).append(" [label=").append(fsm::detail::DotText(node.caption));
    out.append(IsCondition(node.kind)      ? ", shape=hexagon];\n"
               : detail::IsLeaf(node.kind) ? ", style=rounded];\n"
                                           : "];\n");
    if (node.parent == kNoNode) continue;
    out.append("  ").append(DiagramName(node.parent)).append(" -> ").append(DiagramName(i));
    if (!node.measures.empty()) out.append(" [label=").append(fsm::detail::DotText(MeasuresOf(node))).append("]");
    out.append(";\n");
  }
  return out + "}\n";
}

}  // namespace butai::bt
