// A chart as text that Mermaid or Graphviz can draw. Names and labels are escaped, so any text is safe.
#pragma once

#include <string>
#include <string_view>

#include "butai/fsm/chart.hpp"

namespace butai::fsm {
namespace detail {

inline std::string NodeName(StateIndex state) {
  return state == kNoState ? "any" : std::string("s").append(std::to_string(state));
}

inline std::string StateCaption(const StateInfo& state) {
  constexpr const char* kMarks[] = {"", " (H)", " (H*)"};
  return state.name + kMarks[static_cast<int>(state.history)];
}

inline std::string EdgeCaption(const Transition& transition) {
  constexpr const char* kMarks[] = {"(handled)", "", "(push)", "(pop)"};
  const std::string mark = kMarks[static_cast<int>(transition.effect)];
  return transition.label + (transition.label.empty() || mark.empty() ? "" : " ") + mark;
}

// Where a pop or a handler leads is known only as the machine runs, so it is drawn as a loop.
inline StateIndex EdgeEnd(const Transition& transition) {
  return transition.to == kNoState ? transition.from : transition.to;
}

inline bool UsesAnyState(const Chart& chart) {
  for (const Transition& transition : chart.Transitions()) {
    if (transition.from == kNoState) return true;
  }
  return false;
}

// Mermaid has no quoting that holds everywhere, but it reads "#35;" as a character.
inline std::string MermaidText(std::string_view text) {
  constexpr std::string_view kHarmless = " .,!?+/()'";
  std::string out;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c < ' ' && c >= 0 ? ' ' : c);
    const bool letter = code >= 128 || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    // "direction TB" is taken as a command wherever it stands in a line.
    const bool command = code == ' ' && out.size() >= 9 && (out.ends_with("irection") || out.ends_with("IRECTION"));
    if (letter || (kHarmless.find(static_cast<char>(code)) != std::string_view::npos && !command)) {
      out += static_cast<char>(code);
    } else {
      out.append("#").append(std::to_string(code)).append(";");
    }
  }
  return out;
}

inline std::string DotText(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += c < ' ' && c >= 0 ? ' ' : c;
    if (c == '&') out += "amp;";
  }
  return out + '"';
}

inline void WriteMermaidStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out) {
  for (std::size_t i = 0; i < chart.States().size(); ++i) {
    const StateInfo& state = chart.States()[i];
    if (state.parent != parent) continue;
    const std::string node = NodeName(static_cast<StateIndex>(i));
    out.append(indent).append("state \"").append(MermaidText(StateCaption(state))).append("\" as ").append(node);
    if (state.firstChild != kNoState) {
      out += " {\n";
      WriteMermaidStates(chart, static_cast<StateIndex>(i), indent + "  ", out);
      out.append(indent).append("}");
    }
    out += '\n';
  }
  const StateIndex first = parent == kNoState ? chart.Initial() : chart.States()[parent].firstChild;
  out.append(indent).append("[*] --> ").append(NodeName(first)).append("\n");
}

// A parent is a cluster that holds a dot of the parent's name, at which its edges start and end.
inline void WriteDotStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out) {
  const std::string dot = parent == kNoState ? "start" : NodeName(parent);
  const StateIndex first = parent == kNoState ? chart.Initial() : chart.States()[parent].firstChild;
  out.append(indent).append(dot).append(" [shape=point, width=0.12];\n");
  for (std::size_t i = 0; i < chart.States().size(); ++i) {
    const StateInfo& state = chart.States()[i];
    if (state.parent != parent) continue;
    const std::string node = NodeName(static_cast<StateIndex>(i));
    const std::string caption = DotText(StateCaption(state));
    if (state.firstChild == kNoState) {
      out.append(indent).append(node).append(" [label=").append(caption).append("];\n");
      continue;
    }
    out.append(indent).append("subgraph cluster_").append(node).append(" {\n");
    out.append(indent).append("  label=").append(caption).append("; style=rounded;\n");
    WriteDotStates(chart, static_cast<StateIndex>(i), indent + "  ", out);
    out.append(indent).append("}\n");
  }
  out.append(indent).append(dot).append(" -> ").append(NodeName(first)).append(";\n");
}

// Graphviz can end an edge at a cluster's border only if its other end lies outside.
inline bool EndsAtBorder(const Chart& chart, StateIndex end, StateIndex other) {
  return end != kNoState && chart.States()[end].firstChild != kNoState && !chart.Contains(end, other);
}

}  // namespace detail

/// The chart as a Mermaid state diagram, which GitHub draws in Markdown.
inline std::string ToMermaid(const Chart& chart) {
  std::string out = "stateDiagram-v2\n";
  if (detail::UsesAnyState(chart)) out += "  state \"any state\" as any\n";
  detail::WriteMermaidStates(chart, kNoState, "  ", out);
  for (const Transition& transition : chart.Transitions()) {
    const std::string caption = detail::MermaidText(detail::EdgeCaption(transition));
    out.append("  ").append(detail::NodeName(transition.from)).append(" --> ");
    out.append(detail::NodeName(detail::EdgeEnd(transition))).append(caption.empty() ? "" : " : ");
    out.append(caption).append("\n");
  }
  return out;
}

/// The chart in Graphviz's language: draw it with `dot -Tpng`.
inline std::string ToGraphviz(const Chart& chart) {
  std::string out = "digraph {\n  compound=true;\n  node [shape=box, style=rounded];\n";
  if (detail::UsesAnyState(chart)) out += "  any [label=\"any state\", shape=plaintext];\n";
  detail::WriteDotStates(chart, kNoState, "  ", out);
  for (const Transition& transition : chart.Transitions()) {
    const StateIndex end = detail::EdgeEnd(transition);
    const std::string from = detail::NodeName(transition.from);
    const std::string to = detail::NodeName(end);
    out.append("  ").append(from).append(" -> ").append(to);
    out.append(" [label=").append(detail::DotText(detail::EdgeCaption(transition)));
    if (detail::EndsAtBorder(chart, transition.from, end)) out.append(", ltail=cluster_").append(from);
    if (detail::EndsAtBorder(chart, end, transition.from)) out.append(", lhead=cluster_").append(to);
    out += transition.effect == Effect::Change ? "];\n" : ", style=dashed];\n";
  }
  return out + "}\n";
}

}  // namespace butai::fsm
