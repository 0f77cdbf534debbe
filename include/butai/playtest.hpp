// What a game can tell the bot of --playtest. None of it changes how the game plays, or its hash.
#pragma once

#include <cstdint>
#include <string_view>

#include "butai/collision/shape.hpp"
#include "butai/stage/stage.hpp"

namespace butai::playtest {

/// The kinds of fault that a playtest finds.
enum class Fault : std::uint8_t { Exception, Crash, Check, NotFinite, Fell, InWall, Stuck, Flapping, Diverged };

/// States what must always be true: `playtest::Check(*this, hp <= maxHp, "hp is at most maxHp");`.
/// If it isn't, a playtest has a finding, and any other run logs a warning once.
void Check(const StageMember& member, bool holds, std::string_view rule);
void Check(const Stage& stage, bool holds, std::string_view rule);

/// Says that a fault is meant for this object. It takes NotFinite, Fell, InWall, Stuck and Flapping.
void Allow(const StageMember& member, Fault fault);
/// The same for every object, until the scene ends.
void Allow(Stage& stage, Fault fault);
/// The same for those inside an area. Fell is allowed for one that falls through the area, such as a pit.
void Allow(Stage& stage, Fault fault, const collision::Shape& area);

/// Names the object that the player steers, until the scene ends. Without this, the bot finds it by itself.
void SetPlayer(const StageMember& member);

}  // namespace butai::playtest
