// All of Butai but bt.hpp, tactics.hpp, tuning.hpp and playtest.hpp, whose names a game may have too.
// Each module's own header compiles faster.
#pragma once

#include "butai/app.hpp"
#include "butai/collision.hpp"
#include "butai/combat.hpp"
#include "butai/core.hpp"
#include "butai/draw.hpp"
#include "butai/fsm.hpp"
#include "butai/level.hpp"
#include "butai/math.hpp"
#include "butai/nav_surface.hpp"
#include "butai/stage.hpp"
#include "butai/steering.hpp"
#include "butai/ui.hpp"
