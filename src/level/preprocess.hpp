// Changes to a level's plain data before a stage is built from it.
#pragma once

#include <span>
#include <string>

#include "butai/level/level.hpp"

namespace butai::level {

/// Turns each cell whose text or name is one of `kinds` into an object that fills it, and makes the cell floor.
void ConvertCellsToObjects(Level& level, std::span<const std::string> kinds);

/// The walls whose text is close to one of `kinds`. Call it after ConvertCellsToObjects.
std::vector<Warning> FindMisspeltCells(const Level& level, std::span<const std::string> kinds);

/// Reflects everything in the plane x = 0.
void MirrorX(Level& level);

}  // namespace butai::level
