// Behaviour trees and utility choices for any owner type. They need neither exceptions nor RTTI.
// No other header includes this one, so its names can't collide with those of a game that has trees of its own.
#pragma once

#include "butai/bt/behaviour_tree.hpp"
#include "butai/bt/curve.hpp"
#include "butai/bt/runner.hpp"
#include "butai/bt/tree.hpp"
