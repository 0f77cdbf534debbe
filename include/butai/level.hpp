// Levels from spreadsheets, Tiled, LDtk and Moving AI maps. See docs/levels.md.
#pragma once

#include "butai/level/builder.hpp"
#include "butai/level/level.hpp"
#include "butai/level/read.hpp"
