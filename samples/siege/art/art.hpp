// Siege's own art. The modelling kit, the skeleton and the synthesiser are those of quest.
#pragma once

#include "../../quest/art/art.hpp"

namespace art {

void MakeCastle(Folder& folder);
void MakeFighters(Folder& folder);
void MakeSiegeSounds(Folder& folder);

}  // namespace art
