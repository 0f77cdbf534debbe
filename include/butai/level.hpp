// Levels from spreadsheets, Tiled, LDtk, Moving AI maps, glTF and OBJ. See docs/levels.md.
#pragma once

#include "butai/level/builder.hpp"
#include "butai/level/level.hpp"
#include "butai/level/read.hpp"
