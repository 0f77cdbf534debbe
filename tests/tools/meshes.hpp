// Small OBJ levels for the programs to read.
#pragma once

#include <sstream>
#include <string>

#include "butai/math/vector.hpp"

namespace butai::test {

/// Four corners, anticlockwise when seen from the side that it faces.
inline std::string ObjQuad(std::initializer_list<Vec3> corners) {
  std::ostringstream text;
  for (const Vec3 corner : corners) text << "v " << corner.x << ' ' << corner.y << ' ' << corner.z << '\n';
  return text.str() + "f -4 -3 -2 -1\n";
}

/// A floor that faces up, between two corners (x, z).
inline std::string ObjFloor(Vec2 low, Vec2 high, float y) {
  return ObjQuad({{low.x, y, low.y}, {low.x, y, high.y}, {high.x, y, high.y}, {high.x, y, low.y}});
}

/// Ground from (-10, -5) to (10, 5). A ramp rises from x = -8 to a deck 3 m up, which runs from x = -2 to 4 and is 4 m
/// wide. An island at the height of the ground lies from x = 11 to 15.
inline std::string DeckLevel() {
  return ObjFloor({-10, -5}, {10, 5}, 0) + ObjQuad({{-8, 0, -2}, {-8, 0, 2}, {-2, 3, 2}, {-2, 3, -2}}) +
         ObjFloor({-2, -2}, {4, 2}, 3) + ObjFloor({11, -5}, {15, 5}, 0);
}

}  // namespace butai::test
