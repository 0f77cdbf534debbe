#include <gtest/gtest.h>

#include "fsm/script.hpp"
#include "support/misuse.hpp"

namespace butai::test {
namespace {

using enum Mind;

void Compile(void (*write)(Builder&)) { const StateChart chart(write); }

TEST(MalformedChart, IsRefusedByStateName) {
  const std::pair<void (*)(Builder&), const char*> cases[] = {
      {[](Builder&) {}, "it has no states"},
      {[](Builder& c) { c.Add(A, "Wait").After(1, B); }, "\"Wait\" leads to an unknown state"},
      {[](Builder& c) { c.Add(A, "Wait").When(Ever, fsm::Push(B)); }, "\"Wait\" leads to an unknown state"},
      {[](Builder& c) { c.Add(A, "Wait").In(B); }, "\"Wait\" is in an unknown state"},
      {[](Builder& c) { c.Add(A, "Wait").In(B).In(C); }, "\"Wait\" is given two parents"},
      {[](Builder& c) { c.Add(A, "Wait").In(A); }, "cycle: \"Wait\" in \"Wait\""},
      {[](Builder& c) { c.Add(A, "Wait").After(-1, A); }, "\"Wait\" has a timer that is negative"},
      {[](Builder& c) { c.Add(A, "Wait").Remember(); }, "\"Wait\" has history but no children"},
      {[](Builder& c) { c.Add(A, "Up/Down"); }, "\"Up/Down\" can't be a state's name"},
      {[](Builder& c) { c.Add(A, "Wait"), c.Add(A, "Move"); }, "\"Wait\" and \"Move\" have the same id"},
      {[](Builder& c) { c.Add(A, "Wait"), c.Add(B, "Wait"); }, "two states are named \"Wait\""},
      {[](Builder& c) { c.Add(A, "X").In(B), c.Add(B, "Y").In(C), c.Add(C, "Z").In(A); },
       "cycle: \"Z\" in \"X\" in \"Y\" in \"Z\""},
      {[](Builder& c) {
         c.Add(A, "0");
         for (int i = 1; i < 9; ++i) c.Add(static_cast<Mind>(i), std::to_string(i)).In(static_cast<Mind>(i - 1));
       },
       "\"0/1/2/3/4/5/6/7/8\" is nested more than 8 deep"},
      {[](Builder& c) {
         for (int i = 0; i < 256; ++i) c.Add(static_cast<Mind>(i), std::to_string(i));
       },
       "\"255\" is one state too many"},
  };
  for (const auto& bad : cases) EXPECT_MISUSE(Compile(bad.first), bad.second);
}

struct Noise {};

const StateChart kDrawn([](Builder& c) {
  c.AnyState().When("no hp", &Actor::IsDead, Die);
  c.Add(A, "Patrol").Remember().On<Noise>(fsm::Push(B));
  c.Add(A1, "Wait").In(A).After(1.5f, A1);
  c.Add(B, "Look").When(Ever, fsm::Pop());
  c.Add(Die, "Die");
});

TEST(Diagram, Mermaid) {
  EXPECT_EQ(fsm::ToMermaid(kDrawn), R"~(stateDiagram-v2
  state "any state" as any
  state "Patrol (H)" as s0 {
    state "Wait" as s1
    [*] --> s1
  }
  state "Look" as s2
  state "Die" as s3
  [*] --> s0
  any --> s3 : no hp
  s0 --> s2 : Noise (push)
  s1 --> s1 : after 1.5 s
  s2 --> s2 : (pop)
)~");
}

TEST(Diagram, Graphviz) {
  EXPECT_EQ(fsm::ToGraphviz(kDrawn), R"~(digraph {
  compound=true;
  node [shape=box, style=rounded];
  any [label="any state", shape=plaintext];
  start [shape=point, width=0.12];
  subgraph cluster_s0 {
    label="Patrol (H)"; style=rounded;
    s0 [shape=point, width=0.12];
    s1 [label="Wait"];
    s0 -> s1;
  }
  s2 [label="Look"];
  s3 [label="Die"];
  start -> s0;
  any -> s3 [label="no hp"];
  s0 -> s2 [label="Noise (push)", ltail=cluster_s0, style=dashed];
  s1 -> s1 [label="after 1.5 s"];
  s2 -> s2 [label="(pop)", style=dashed];
}
)~");
}

TEST(Diagram, NamesAndLabelsStayText) {
  const StateChart chart([](Builder& c) { c.Add(A, "待機\"}\n<b>\\").When("a; b --> c &lt; direction TB", Ever, A); });
  const std::string mermaid = fsm::ToMermaid(chart);
  EXPECT_NE(mermaid.find("\"待機#34;#125; #60;b#62;#92;\" as s0\n"), std::string::npos) << mermaid;
  EXPECT_NE(mermaid.find(": a#59; b #45;#45;#62; c #38;lt#59; direction#32;TB\n"), std::string::npos) << mermaid;
  const std::string dot = fsm::ToGraphviz(chart);
  EXPECT_NE(dot.find(R"([label="待機\"} <b>\\"])"), std::string::npos) << dot;
  EXPECT_NE(dot.find("c &amp;lt; direction"), std::string::npos) << dot;
}

// `text` names a state, and labels its transition.
void ExpectDrawnAs(const std::string& text, const std::string& inMermaid, const std::string& inGraphviz) {
  const StateChart chart([&](Builder& c) { c.Add(A, text).When(text, Ever, A); });
  EXPECT_EQ(fsm::ToMermaid(chart),
            "stateDiagram-v2\n  state \"" + inMermaid + "\" as s0\n  [*] --> s0\n  s0 --> s0 : " + inMermaid + "\n");
  const std::string dot = fsm::ToGraphviz(chart);
  EXPECT_NE(dot.find("\n  s0 [label=\"" + inGraphviz + "\"];\n"), std::string::npos) << dot;
  EXPECT_NE(dot.find("s0 -> s0 [label=\"" + inGraphviz + "\"];\n"), std::string::npos) << dot;
}

TEST(Diagram, BytesThatAreNotUtf8AreReplaced) {
  const std::string bad = "\xEF\xBF\xBD";
  const std::pair<std::string, std::string> cases[] = {
      {"\x91\xD2\x8B", bad + "\xD2\x8B"},           // Shift-JIS, a part of which happens to be UTF-8
      {"caf\xE9", "caf" + bad},                     // cut short by the end
      {"\xE5\xBEx", bad + bad + "x"},               // cut short by a letter
      {"\xC0\xA2", bad + bad},                      // an overlong quote
      {"\xED\xA0\x80", bad + bad + bad},            // a surrogate
      {"\xF4\x90\x80\x80", bad + bad + bad + bad},  // past U+10FFFF
      {"\xFF\xEF\xBF\xBF", bad + bad},              // U+FFFF
      {"é待😀", "é待😀"},
  };
  for (const auto& [text, shown] : cases) ExpectDrawnAs(text, shown, shown);
  ExpectDrawnAs("\x95\\", bad + "#92;", bad + "\\\\");  // a kanji of Shift-JIS that ends in a backslash
}

TEST(Diagram, ControlCharactersBecomeSpaces) {
  ExpectDrawnAs(std::string("g\0h", 3) + "\ri\x7Fj\xC2\x85k\xE2\x80\xA8l", "g h i j k l", "g h i j k l");
}

TEST(Diagram, NoSpellingOfAMermaidCommandGetsThrough) {
  ExpectDrawnAs("DirectioN LR", "DirectioN#32;LR", "DirectioN LR");
  ExpectDrawnAs("direction\xE3\x80\x80TB", "direction#12288;TB", "direction\xE3\x80\x80TB");
}

TEST(Diagram, VeryLongTextIsBrokenIntoLinesForGraphviz) {
  const std::string line(2000, 'x');
  ExpectDrawnAs(line + "y", line + "y", line + R"(\n" + "y)");
}

}  // namespace
}  // namespace butai::test
