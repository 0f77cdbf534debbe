// What a game can tell a playtest. Outside one, it changes nothing. commands.cmake runs real playtests.
#include <gtest/gtest.h>

#include <butai/core.hpp>
#include <butai/playtest.hpp>
#include <butai/stage.hpp>

namespace compat::playtests {

using namespace butai;
using playtest::Fault;

TEST(Playtest, WhatAGameSaysIsNotInItsHash) {
  Stage stage;
  GameObject& hero = stage.AddGameObject();
  const std::uint64_t before = stage.Hash();
  playtest::SetPlayer(hero);
  playtest::Allow(hero, Fault::InWall);
  playtest::Allow(hero, Fault::NotFinite);
  playtest::Allow(stage, Fault::Flapping);
  playtest::Allow(stage, Fault::Stuck);
  playtest::Allow(stage, Fault::Fell, collision::Shape::Box({}, {2, 2, 2}));
  playtest::Check(hero, true, "it holds");
  playtest::Check(stage, false, "this only logs a warning");
  EXPECT_EQ(stage.Hash(), before);
}

TEST(Playtest, SomeFaultsAreNeverMeant) {
  Stage stage;
  for (const Fault fault : {Fault::Exception, Fault::Crash, Fault::Check, Fault::Diverged})
    EXPECT_THROW(playtest::Allow(stage, fault), MisuseError);
}

}  // namespace compat::playtests
