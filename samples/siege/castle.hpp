#pragma once

#include "rules.hpp"

namespace siege {

// The castle by night, with its torches and trees, and nobody in it.
void AddEmptyCastle(Stage& stage);
// The scene that is played.
void BuildCastle(Stage& stage);

}  // namespace siege
