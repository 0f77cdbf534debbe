#pragma once

#include "rules.hpp"

namespace siege {

void UseTheme(Stage& stage);
void OpenTitleMenu(Stage& stage);
void OpenPauseMenu(Stage& stage);
void OpenDeathMenu(Stage& stage);
void OpenResultMenu(Stage& stage);

}  // namespace siege
