// Vectors, rotations, trigonometry and random numbers that give the same bits on every machine.
#pragma once

#include "butai/math/random.hpp"
#include "butai/math/rotation.hpp"
#include "butai/math/scalar.hpp"
#include "butai/math/vector.hpp"
