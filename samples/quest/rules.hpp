// What all parts of the game agree on.
#pragma once

#include <butai/stage.hpp>

namespace quest {

using namespace butai;

inline constexpr InputAction kAttack{"Attack", {Button::X, Key::J, MouseButton::Left}};
inline constexpr InputAction kRoll{"Roll", {Button::A, Key::Space, Key::K}};
inline constexpr InputAction kSneak{"Sneak", {Button::LeftShoulder, Key::LeftShift, Key::L}};

/// "[W A S D]", or what those keys show on the player's keyboard.
inline std::string MoveKeysLabel(const Actions& controls) {
  std::string keys = controls.LabelOf(Key::W);
  for (const Key key : {Key::A, Key::S, Key::D}) keys += " " + controls.LabelOf(key);
  return "[" + keys + "]";
}

inline constexpr Layers kWallLayer = kDefaultLayer;  // The only one that blocks sight.
inline constexpr Layers kPropLayer = 1 << 1;
inline constexpr Layers kCharacterLayer = 1 << 2;

inline constexpr float kWallHeight = 0.94f;  // Over a character's centre, and low enough to see the hero behind.
inline constexpr int kMudCost = 3;
inline constexpr float kMudPace = 0.45f;
inline constexpr int kLevelCount = 3;

// One attempt at the whole game. The stage keeps it from scene to scene.
struct Progress {
  float seconds = 0;
  int levelsCleared = 0;
  int foesBeaten = 0;
  int ambushes = 0;
  int falls = 0;

  void Describe(Fields& fields) const {
    fields.Add("seconds", seconds);
    fields.Add("levelsCleared", levelsCleared);
    fields.Add("foesBeaten", foesBeaten);
    fields.Add("ambushes", ambushes);
    fields.Add("falls", falls);
  }
};

inline constexpr const char* kBestTimeKey = "bestTime";

// Something that a level places on the middle of a cell.
struct Placed : GameObject {
  Vec3 spot;  // On the floor.

  explicit Placed(Vec3 at) : spot(Flatten(at)) {}
  [[nodiscard]] CellMap& Map() const { return GetStage().GetShared<CellMap>("Map"); }
  [[nodiscard]] float DistanceTo(const GameObject& other) const {
    return Length(Flatten(other.Position() - Position()));
  }

  // Stands it on its spot as a solid thing that routes go round.
  void AddProp(AssetName file, Vec3 size) {
    SetPosition(spot + kUp * (size.y / 2));
    AddComponent(Collider::Box(size)).layer = kPropLayer;
    AddComponent(Model{.file = file, .offset = -kUp * (size.y / 2)});
    Map().AddObstacle(*this);
  }
};

}  // namespace quest
