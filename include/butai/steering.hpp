// Steering behaviours after Craig Reynolds, as pure functions from how something moves to the force that it wants.
#pragma once

#include "butai/steering/forces.hpp"
#include "butai/steering/motion.hpp"
