#pragma once

#include <butai/ui.hpp>

#include "rules.hpp"

namespace quest {

void UseTheme(Stage& stage);
void StartGame(Stage& stage);
void OpenTitleMenu(Stage& stage, Vec2 offset);
void OpenPauseMenu(Stage& stage);
void OpenDeathMenu(Stage& stage);

}  // namespace quest
