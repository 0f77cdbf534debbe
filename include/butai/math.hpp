// Vectors, rotations, trigonometry, easing, timers and random numbers that give the same bits on every machine.
#pragma once

#include "butai/math/easing.hpp"
#include "butai/math/random.hpp"
#include "butai/math/rotation.hpp"
#include "butai/math/scalar.hpp"
#include "butai/math/timer.hpp"
#include "butai/math/vector.hpp"
