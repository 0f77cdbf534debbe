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

struct DiagramCharacter {
  char32_t code;
  std::string_view utf8;
};

// Takes the first character off `text`. A byte that is not UTF-8 becomes U+FFFD, and a control character or a line end
// becomes a space. UTF-8 is decoded by hand because this library may depend on nothing.
inline DiagramCharacter TakeDiagramCharacter(std::string_view& text) {
  constexpr DiagramCharacter kReplacement{0xFFFD, "\xEF\xBF\xBD"};
  constexpr char32_t kLowestOfSize[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  bool isValid = (lead < 0x80 || (lead >= 0xC0 && lead < 0xF8)) && size <= text.size();
  auto code = static_cast<char32_t>(size == 1 ? lead : lead & (0x7F >> size));
  for (std::size_t i = 1; isValid && i < size; ++i) {
    isValid = (text[i] & 0xC0) == 0x80;
    code = code << 6 | static_cast<char32_t>(text[i] & 0x3F);
  }
  isValid = isValid && code >= kLowestOfSize[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  const std::string_view utf8 = text.substr(0, isValid ? size : 1);
  text.remove_prefix(utf8.size());
  if (!isValid || code == 0xFFFE || code == 0xFFFF) return kReplacement;  // SVG can't hold those two
  if (code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029) return {' ', " "};
  return {code, utf8};
}

// Mermaid takes "direction TB" as a command anywhere in a line, in any case and with any kind of space.
inline bool EndsWithMermaidCommand(std::string_view text) {
  constexpr std::string_view kCommand = "direction";
  if (text.size() < kCommand.size()) return false;
  text.remove_prefix(text.size() - kCommand.size());
  for (std::size_t i = 0; i < kCommand.size(); ++i) {
    if (text[i] != kCommand[i] && text[i] != kCommand[i] - 'a' + 'A') return false;
  }
  return true;
}

// Mermaid has no quoting that works everywhere, but it reads "#35;" as a character.
inline std::string MermaidText(std::string_view text) {
  constexpr std::string_view kHarmless = " .,!?+/()'";
  std::string out;
  while (!text.empty()) {
    const auto [code, utf8] = TakeDiagramCharacter(text);
    const bool isAlphanumeric =
        (code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z') || (code >= 'a' && code <= 'z');
    const bool isHarmless = isAlphanumeric || code >= 0x80 || kHarmless.find(utf8) != std::string_view::npos;
    const bool mayBeSpace = code == ' ' || code >= 0x80;
    if (isHarmless && !(mayBeSpace && EndsWithMermaidCommand(out))) {
      out += utf8;
    } else {
      out.append("#").append(std::to_string(static_cast<unsigned>(code))).append(";");
    }
  }
  return out;
}

inline std::string DotText(std::string_view text) {
  // Graphviz refuses a string of over 16,384 bytes and a node of about 7,000 letters in a line, so long text is broken.
  constexpr std::size_t kMaxLineBytes = 2000;
  std::string out = "\"";
  std::size_t lineStart = 0;
  while (!text.empty()) {
    if (out.size() - lineStart > kMaxLineBytes) lineStart = out.append(R"(\n" + ")").size();
    const auto [code, utf8] = TakeDiagramCharacter(text);
    if (code == '"' || code == '\\') out += '\\';
    out += utf8;
    if (code == '&') out += "amp;";
  }
  return out + '"';
}

inline std::string RegionNodeName(StateIndex first) { return std::string("r").append(std::to_string(first)); }

inline bool IsInRegionOf(const Chart& chart, StateIndex first, const StateInfo& state) {
  return state.parent == chart.States()[first].parent && state.regionIndex == chart.States()[first].regionIndex;
}

inline void WriteMermaidStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out);

// `first` is the state in which the region starts.
inline void WriteMermaidRegion(const Chart& chart, StateIndex first, const std::string& indent, std::string& out) {
  for (std::size_t i = 0; i < chart.States().size(); ++i) {
    const StateInfo& state = chart.States()[i];
    if (!IsInRegionOf(chart, first, state)) continue;
    const std::string node = NodeName(static_cast<StateIndex>(i));
    out.append(indent).append("state \"").append(MermaidText(StateCaption(state))).append("\" as ").append(node);
    if (state.firstChild != kNoState) {
      out += " {\n";
      WriteMermaidStates(chart, static_cast<StateIndex>(i), indent + "  ", out);
      out.append(indent).append("}");
    }
    out += '\n';
  }
  out.append(indent).append("[*] --> ").append(NodeName(first)).append("\n");
}

// Mermaid's own divider can't name a region, and is not allowed at the top, so each region is a box that starts.
inline void WriteMermaidStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out) {
  for (const StateIndex first : chart.Regions(parent)) {
    const std::string& region = chart.States()[first].region;
    if (region.empty()) return WriteMermaidRegion(chart, first, indent, out);
    out.append(indent).append("state \"").append(MermaidText(region)).append(" (region)\" as ");
    out.append(RegionNodeName(first)).append(" {\n");
    WriteMermaidRegion(chart, first, indent + "  ", out);
    out.append(indent).append("}\n").append(indent).append("[*] --> ").append(RegionNodeName(first)).append("\n");
  }
}

inline void WriteDotStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out);

inline void WriteDotRegion(const Chart& chart, StateIndex first, const std::string& indent, std::string& out) {
  for (std::size_t i = 0; i < chart.States().size(); ++i) {
    const StateInfo& state = chart.States()[i];
    if (!IsInRegionOf(chart, first, state)) continue;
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
}

// A parent is a cluster that holds a dot of the parent's name, at which its edges start and end.
inline void WriteDotStates(const Chart& chart, StateIndex parent, const std::string& indent, std::string& out) {
  const std::string dot = parent == kNoState ? "start" : NodeName(parent);
  out.append(indent).append(dot).append(" [shape=point, width=0.12];\n");
  for (const StateIndex first : chart.Regions(parent)) {
    const std::string& region = chart.States()[first].region;
    if (!region.empty()) {
      out.append(indent).append("subgraph cluster_").append(RegionNodeName(first)).append(" {\n");
      out.append(indent).append("  label=").append(DotText(region)).append("; style=dashed;\n");
    }
    WriteDotRegion(chart, first, region.empty() ? indent : indent + "  ", out);
    if (!region.empty()) out.append(indent).append("}\n");
    out.append(indent).append(dot).append(" -> ").append(NodeName(first)).append(";\n");
  }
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
