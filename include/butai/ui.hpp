// The HUD and menus, as plain data.
#pragma once

#include "butai/ui/hud.hpp"
#include "butai/ui/menu.hpp"
