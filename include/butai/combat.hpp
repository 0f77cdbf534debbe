// Health, sword fighting, and the bars, sparks and fire that show them.
#pragma once

#include "butai/combat/effects.hpp"
#include "butai/combat/fight.hpp"
#include "butai/combat/fighter.hpp"
#include "butai/combat/health.hpp"
