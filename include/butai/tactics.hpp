// What enemies do together and with the level: take turns, surround, find spots, flee, keep formation, patrol and aim.
// No other header includes this one, so its names can't collide with a game's own.
#pragma once

#include "butai/bt.hpp"
#include "butai/stage.hpp"
#include "butai/tactics/aim.hpp"
#include "butai/tactics/movement.hpp"
#include "butai/tactics/perform.hpp"
#include "butai/tactics/senses.hpp"
#include "butai/tactics/spots.hpp"
#include "butai/tactics/turns.hpp"
