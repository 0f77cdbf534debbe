#pragma once

#include <functional>
#include <vector>

#include "butai/playtest.hpp"
#include "world/system.hpp"

namespace butai::detail {

// Each mask has a bit for each playtest::Fault.
struct CheckState {
  struct ObjectAllowance {
    std::uint32_t id = 0;
    std::uint32_t mask = 0;
  };
  struct AreaAllowance {
    collision::Shape area;
    playtest::Fault fault;
  };

  std::uint32_t sceneMask = 0;
  std::vector<ObjectAllowance> objects;  // By slot.
  std::vector<AreaAllowance> areas;
  ObjectKey player;

  [[nodiscard]] std::size_t HeapBytes() const { return HeapBytesOf(objects) + HeapBytesOf(areas); }
};

// Keeps what a game has said through butai/playtest.hpp. It describes nothing, so that saying more spoils no replay.
class CheckSystem final : public StatefulSystem<CheckState> {
 public:
  explicit CheckSystem(Engine& engine) : StatefulSystem(engine, "checks") {}

  // For the object where it is now.
  [[nodiscard]] bool IsAllowed(playtest::Fault fault, const GameObject& object) const;
  [[nodiscard]] bool IsAllowedInScene(playtest::Fault fault) const;
  // Whether an area that allows the fault lies on the line.
  [[nodiscard]] bool IsAllowedAlong(playtest::Fault fault, Vec3 from, Vec3 to) const;

  void OnSceneEnded() override { GetState() = {}; }

  // Takes the place of the warning. The object may be null.
  std::function<void(const GameObject* object, std::string_view rule)> onFailure;
};

}  // namespace butai::detail
