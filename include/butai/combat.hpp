// Health, sword fighting, and the bars, sparks and fire that show them.
#pragma once

#include "butai/combat/effects.hpp"
#include "butai/combat/fight.hpp"
#include "butai/combat/fighter.hpp"
#include "butai/combat/health.hpp"
#include "butai/combat/lock_on.hpp"
#include "butai/combat/move.hpp"
#include "butai/combat/projectile.hpp"
