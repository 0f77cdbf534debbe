#pragma once

#include <cstdint>

namespace art {

inline constexpr std::uint32_t kSteel = 0xD5DEEA, kIron = 0x596073, kGold = 0xFFC83D, kWood = 0xB07A45,
                               kDarkWood = 0x6F4528, kRock = 0xBDB6AC, kDarkRock = 0x7E7A80, kCrimson = 0xD8343F,
                               kIvory = 0xFFF6E0, kInk = 0x231D2E, kLeaf = 0x5DB04A, kFlame = 0xFFD257;

}  // namespace art
