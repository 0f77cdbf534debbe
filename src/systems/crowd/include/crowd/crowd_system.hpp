#pragma once

#include "navigation/map_view.hpp"
#include "physics/motor.hpp"
#include "world/pool_view.hpp"
#include "world/system.hpp"

namespace butai {
struct Agent;
struct Body;
}  // namespace butai

namespace butai::detail {

// Turns the point that navigation gives each agent into a velocity that avoids the other bodies.
// All its state is in the Agent components.
class CrowdSystem final : public System, private Motor {
 public:
  explicit CrowdSystem(Engine& engine);

  void Step() override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  void Load(LoadBatch& batch) override;
  void Prefetch(std::span<const Slot> slots) const override;
  void ChooseVelocities(BodyBatch& batch) override;
  void Confine(std::span<BodyProxy> proxies, std::vector<HeldBody>& held) override;
  void ConfineAgent(const navigation::MapView& map, BodyProxy& proxy, bool isAtLip, std::vector<HeldBody>& held) const;

  std::vector<std::uint8_t> isAtLip_;  // By slot: the agent is held up by a wall alone, which may be a lip.
  PoolView<Agent> components_;
  PoolView<Body> bodies_;
  std::span<const navigation::MapView> maps_;
  float dt_ = 0;
};

}  // namespace butai::detail
