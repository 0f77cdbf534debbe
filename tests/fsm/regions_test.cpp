#include <gtest/gtest.h>

#include "fsm/script.hpp"
#include "support/misuse.hpp"

namespace butai::test::regions {
namespace {

using enum Mind;
struct Hit {};

// Alive has the regions Legs, with A1 and A2, and Arms, with B1 and B2.
struct Parts {
  explicit Parts(Builder& chart)
      : alive(Noted(chart, Alive, "Alive")),
        a1(Noted(chart, A1, "A1").In(Alive).Region("Legs")),
        b1(Noted(chart, B1, "B1").In(Alive).Region("Arms")),
        a2(Noted(chart, A2, "A2").In(Alive).Region("Legs")),
        b2(Noted(chart, B2, "B2").In(Alive).Region("Arms")),
        stagger(Noted(chart, Stagger, "Stagger")),
        die(Noted(chart, Die, "Die")) {}

  fsm::StateBuilder<Actor, Mind> alive, a1, b1, a2, b2, stagger, die;
};

TEST(Regions, EachTakesItsOwnTransitionInOneUpdate) {
  const StateChart chart([](Builder& c) {
    const Parts parts(c);
    parts.a1.When(Ever, A2);
    parts.b1.When(Ever, B2);
  });
  Running actor(chart);
  EXPECT_EQ(actor.brain.Path(), "Alive/Legs/A1 | Alive/Arms/B1");
  EXPECT_EQ(actor.Tick(), "-A1 +A2 -B1 +B2");
  EXPECT_TRUE(actor.brain.IsIn(A2) && actor.brain.IsIn(B2) && actor.brain.IsIn(Alive));
}

TEST(Regions, DeathIsNeverLostToAnotherRegion) {
  for (const bool legsDie : {true, false}) {
    const StateChart<Actor, Mind> byEvent([&](Builder& c) {
      const Parts parts(c);
      parts.a1.On<Hit>(legsDie ? Die : A2);
      parts.b1.On<Hit>(legsDie ? B2 : Die);
    });
    Running hit(byEvent);
    hit.Send(Hit{});
    EXPECT_EQ(hit.brain.Path(), "Die");

    const StateChart<Actor, Mind> byRequest([&](Builder& c) {
      const Parts parts(c);
      parts.a1.Execute([=](Actor&, Brain& brain) { brain.ChangeState(legsDie ? Die : A2); });
      parts.b1.Execute([=](Actor&, Brain& brain) { brain.ChangeState(legsDie ? B2 : Die); });
    });
    Running asked(byRequest);
    EXPECT_EQ(asked.Tick(2), "-B1 -A1 -Alive +Die");
  }
}

TEST(Regions, ACallbackSeesAndPopsItsOwnRegion) {
  const StateChart chart([](Builder& c) {
    const Parts parts(c);
    parts.a2.Execute([](Actor& actor, Brain& brain) {
      if (brain.Current() == A2 && brain.TimeInState() > 0.49f && actor.flag) brain.PopState();
    });
  });
  Running actor(chart);
  actor.flag = true;
  actor.brain.PushState(A2);
  EXPECT_EQ(actor.Tick(20), "<A1 +A2");
  actor.brain.PushState(B2);
  EXPECT_EQ(actor.Tick(12), "<B1 +B2 -A2 >A1");
  actor.brain.PushState(Stagger);
  EXPECT_EQ(actor.Tick(), "<B2 <A1 <Alive +Stagger");
  actor.brain.PopState();
  EXPECT_EQ(actor.Tick(), "-Stagger >Alive >A1 >B2");
}

TEST(Regions, ARedirectAsTheyAreEnteredLeavesNoneEmpty) {
  for (const Mind to : {A2, B2, Die}) {
    const StateChart<Actor, Mind> chart(
        [&](Builder& c) { Parts(c).alive.Enter([=](Actor&, Brain& brain) { brain.ChangeState(to); }); });
    EXPECT_EQ(Running(chart).brain.Path(), to == Die  ? "Die"
                                           : to == A2 ? "Alive/Legs/A2 | Alive/Arms/B1"
                                                      : "Alive/Legs/A1 | Alive/Arms/B2");
  }
}

TEST(Regions, MalformedOnesAreRefusedByName) {
  using Chart = StateChart<Actor, Mind>;
  EXPECT_MISUSE(Chart([](Builder& c) { Parts(c).a1.When(Ever, B2); }),
                R"("A1" leads to "B2", which is in another region)");
  EXPECT_MISUSE(Chart([](Builder& c) { Parts(c).die.In(Alive); }), R"(only one of "A1" and "Die" is in a region)");
  EXPECT_MISUSE(Chart([](Builder& c) { Parts(c).die.Region("a/b"); }), R"(the region of "Die")");
  const auto wide = [](int regions, int depth) {
    return StateChart<Actor, int>([=](ChartBuilder<Actor, int>& c) {
      for (int id = 0; id < regions * depth; ++id)
        id % depth == 0 ? c.Add(id, "top").Region(std::to_string(id)) : c.Add(id, "inner").In(id - 1);
    });
  };
  wide(4, 2);
  EXPECT_MISUSE(wide(5, 1), "more than 4 regions");
  EXPECT_MISUSE(wide(3, 3), "more than 8 states at once");
}

TEST(Regions, AreBoxesInDiagrams) {
  const StateChart chart([](Builder& c) { const Parts parts(c); });
  EXPECT_NE(fsm::ToMermaid(chart).find(
                "    state \"Arms (region)\" as r2 {\n      state \"B1\" as s2\n      state \"B2\" as s4\n"
                "      [*] --> s2\n    }\n    [*] --> r2\n"),
            std::string::npos)
      << fsm::ToMermaid(chart);
  EXPECT_NE(fsm::ToGraphviz(chart).find("subgraph cluster_r2 {\n      label=\"Arms\"; style=dashed;"),
            std::string::npos);
}

}  // namespace
}  // namespace butai::test::regions
