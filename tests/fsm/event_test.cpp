#include <gtest/gtest.h>

#include "fsm/script.hpp"
#include "support/misuse.hpp"

namespace butai::test {
namespace {

using enum Mind;

struct Hit {
  int damage = 0;
};
struct Killed {};
struct Word {
  std::string text;
};

TEST(Events, BubbleFromTheLeafUntilOneStateTakesThem) {
  const StateChart chart([](Builder& c) {
    c.AnyState().On<Killed>(C);
    Noted(c, A, "A").On<Hit>([](Actor& actor) { actor.Note("parent"); }, B);
    Noted(c, A1, "A1").In(A).On<Hit>([](Actor& actor, const Hit& hit) {
      actor.Note("leaf");
      return hit.damage < 5;
    });
    Noted(c, B, "B");
    Noted(c, C, "C");
  });
  Running run(chart);
  EXPECT_TRUE(run.Send(Hit{1}));
  EXPECT_EQ(run.Take(), "leaf");
  const Hit heavy{9};
  EXPECT_TRUE(run.brain.Forward(run, TypeIdOf<Hit>(), &heavy));
  EXPECT_EQ(run.Take(), "leaf parent -A1 -A +B");
  EXPECT_FALSE(run.Send(Hit{1}));
  EXPECT_FALSE(run.Send(Word{}));
  EXPECT_TRUE(run.Send(Killed{}));
  EXPECT_EQ(run.Take(), "-B +C");
  run.brain.Stop(run);
  EXPECT_FALSE(run.Send(Killed{}));
}

TEST(Events, SentInsideACallbackWaitTheirTurnInOrder) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").When(Ever, B).Exit([](Actor& actor, Brain& brain) {
      brain.Send(actor, Word{"the first, too long for a small string"});
      brain.Send(actor, Word{"second"});
      actor.Note("sent");
    });
    Noted(c, B, "B").On<Word>([](Actor& actor, const Word& word) { actor.Note(word.text); });
  });
  EXPECT_EQ(Running(chart).Tick(), "-A sent +B the first, too long for a small string second");
}

TEST(Events, TwoMachinesCanAnswerEachOther) {
  Running* first = nullptr;
  Running* second = nullptr;
  const StateChart chart([&](Builder& c) {
    c.Add(A, "A").On<Hit>([&](Actor& actor, const Hit& hit) {
      actor.Note("(");
      if (hit.damage > 0) (&actor == first ? second : first)->Send(Hit{hit.damage - 1});
      actor.Note(")");
    });
  });
  Running a(chart);
  Running b(chart);
  first = &a;
  second = &b;
  a.Send(Hit{4});
  EXPECT_EQ(a.Take(), "( ) ( ) ( )");
  EXPECT_EQ(b.Take(), "( ) ( )");
}

TEST(Events, ALoopIsNamed) {
  const StateChart chart([](Builder& c) {
    c.Add(A, "Echo").On<Hit>([](Actor& actor, Brain& brain, const Hit& hit) { brain.Send(actor, hit); });
  });
  EXPECT_MISUSE(Running(chart).Send(Hit{}), "Events loop in \"Echo\": handling Hit");
}

TEST(Events, ReplaceAPendingRequestOnlyIfTheyChangeState) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").On<Hit>(B).On<Word>([](Actor&) {});
    Noted(c, B, "B");
    Noted(c, C, "C");
  });
  Running kept(chart);
  kept.brain.ChangeState(C);
  kept.Send(Word{});
  EXPECT_EQ(kept.Tick(), "-A +C");

  Running replaced(chart);
  replaced.brain.ChangeState(C);
  replaced.Send(Hit{});
  EXPECT_EQ(replaced.Tick(), "-A +B");
}

const StateChart kMortal([](Builder& c) {
  c.Add(Alive, "Alive").When("no hp", &Actor::IsDead, Die).On<Hit>(Stagger).On<Killed>(Die);
  c.Add(Idle, "Idle").In(Alive);
  c.Add(Stagger, "Stagger").In(Alive).After(0.5f, Idle);
  Noted(c, Die, "Die");
});

const StateChart kFlatMortal([](Builder& c) {
  c.AnyState().When("no hp", &Actor::IsDead, Die).On<Hit>(Stagger);
  c.Add(Idle, "Idle");
  c.Add(Stagger, "Stagger");
  Noted(c, Die, "Die").After(1, C);
  Noted(c, C, "Rise").Enter([](Actor& actor) { actor.hp = 1; });
});

TEST(Death, IsNeverLostToAHitInTheSameTick) {
  using Blow = void (*)(Running&);
  const Blow hits[] = {[](Running& r) { r.brain.ChangeState(Stagger); }, [](Running& r) { r.brain.PushState(Stagger); },
                       [](Running& r) { r.Send(Hit{}); }};
  for (const auto* chart : {&kMortal, &kFlatMortal}) {
    for (const Blow hit : hits) {
      for (const bool hitFirst : {true, false}) {
        Running run(*chart);
        if (hitFirst) hit(run);
        run.hp = 0;
        if (!hitFirst) hit(run);
        EXPECT_EQ(run.Tick(5), "+Die");
      }
    }
  }
}

TEST(Death, ByEventIsNeverLostEither) {
  for (const bool hitFirst : {true, false}) {
    Running run(kMortal);
    if (hitFirst) run.Send(Hit{});
    run.Send(Killed{});
    if (!hitFirst) run.Send(Hit{});
    EXPECT_EQ(run.Tick(5), "+Die");
  }
}

TEST(Death, HoldsAgainstLaterHitsButNotAgainstItsOwnTimer) {
  Running run(kFlatMortal);
  run.hp = 0;
  EXPECT_EQ(run.Tick(), "+Die");
  run.Send(Hit{});
  run.brain.ChangeState(Stagger);
  EXPECT_EQ(run.Tick(59), "");
  EXPECT_EQ(run.Tick(), "-Die +Rise");
}

TEST(Observer, SeesEachChangeWithItsCause) {
  struct Diary : fsm::Observer {
    void OnChange(const fsm::Machine& machine, const fsm::Change& change) override {
      text += machine.GetChart().States()[change.to].name + " by " + machine.GetChart().Explain(change) + "\n";
    }
    std::string text;
  } diary;
  const StateChart chart([](Builder& c) {
    c.Add(A, "A").When("ready", Ever, B);
    c.Add(B, "B").After(0.01f, C);
    c.Add(C, "C").On<Hit>([](Actor&, Brain& brain) { brain.ChangeState(Stagger); });
    c.Add(Stagger, "Stagger").Enter([](Actor&, Brain& brain) { brain.ChangeState(Idle); });
    c.Add(Idle, "Idle");
  });
  Actor actor;
  Brain brain(chart);
  brain.Start(actor, &diary);
  brain.Update(actor, kTick, &diary);
  brain.Update(actor, kTick, &diary);
  brain.Send(actor, Hit{}, &diary);
  brain.ChangeState(A);
  brain.Update(actor, kTick, &diary);
  EXPECT_EQ(diary.text,
            "A by start\nB by guard \"ready\"\nC by timer \"after 0.01 s\"\nStagger by event \"Hit\"\n"
            "Idle by redirect\nA by request\n");
  EXPECT_EQ(brain.LastChange().cause, fsm::Cause::Request);
}

}  // namespace
}  // namespace butai::test
