// The simulation: a stage, its objects and their components.
#pragma once

#include "butai/draw.hpp"
#include "butai/fsm.hpp"
#include "butai/math.hpp"
#include "butai/stage/agent.hpp"
#include "butai/stage/animator.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/camera.hpp"
#include "butai/stage/cell_map.hpp"
#include "butai/stage/collider.hpp"
#include "butai/stage/fixed_box.hpp"
#include "butai/stage/model.hpp"
#include "butai/stage/player_control.hpp"
#include "butai/stage/stage.hpp"
#include "butai/stage/steering.hpp"
