// A game of 0.1 keeps its own names, although 0.2 has them too. They are global here, so compile this file alone.
#include <gtest/gtest.h>

#include <butai/butai.hpp>

using namespace butai;

namespace bt {
constexpr int kOwn = 1;
}
namespace tactics {
constexpr int kOwn = 2;
}
namespace playtest {
constexpr int kOwn = 3;
}

struct Tunable {};
struct BehaviourTree {};
struct TreeBuilder {};
struct Move {};
struct LockOn {};
struct KeyboardLayout {};

static int WorldTransform(int value) { return value + 1; }

namespace {

struct OldHero : GameObject {
  Tunable tunable;
  BehaviourTree tree;
  TreeBuilder builder;
  Move move;
  LockOn lockOn;
  KeyboardLayout layout;
  int sum = 0;

  void OnCreate() override { sum = WorldTransform(bt::kOwn + tactics::kOwn + playtest::kOwn); }
};

TEST(OwnNames, DoNotCollideWithAllOfButai) {
  Stage stage;
  EXPECT_EQ(stage.AddGameObject<OldHero>().sum, 7);
}

}  // namespace
