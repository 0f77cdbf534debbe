#pragma once

#include <optional>
#include <vector>

#include "crowd/crowd_tick.hpp"
#include "physics/motor.hpp"
#include "world/system.hpp"

namespace butai::detail {

// Turns the point that navigation gives each agent into a velocity that avoids the other bodies.
// All its state is in the Agent components, and in navigation's memories of them.
class CrowdSystem final : public System, private Motor {
 public:
  explicit CrowdSystem(Engine& engine) : System(engine, "avoidance") {}

  void Step() override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  void Load(LoadBatch& batch) override;
  void Prefetch(std::span<const Slot> slots) const override;
  void ChooseVelocities(BodyBatch& batch) override;
  void Confine(std::span<BodyProxy> proxies, std::vector<HeldBody>& held) override;
  void ConfineAgent(const navigation::MapView& map, BodyProxy& proxy, bool isAtLip, std::vector<HeldBody>& held) const;

  std::optional<CrowdTick> tick_;
  std::vector<std::uint8_t> isAtLip_;
};

}  // namespace butai::detail
