#pragma once

#include "navigation/map_view.hpp"
#include "physics/motor.hpp"
#include "world/slot_pool.hpp"
#include "world/system.hpp"

namespace butai {
struct Agent;
struct Body;
}  // namespace butai

namespace butai::detail {

struct CrowdAgent;

// Turns the point that navigation gives each agent into a velocity that avoids the other bodies.
// All its state is in the Agent components.
class CrowdSystem final : public System, private Motor {
 public:
  explicit CrowdSystem(Engine& engine);
  ~CrowdSystem() override;

  void Step() override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;

 private:
  void Resize(std::size_t count) override;
  void Load(std::span<const RankedBody> bodies, std::span<BodyProxy> proxies) override;
  Vec2 ChooseVelocity(std::span<const BodyProxy> proxies, std::uint32_t rank, std::span<const Neighbour> neighbours,
                      Vec2 wallNormal) override;
  void Confine(std::uint32_t first, std::span<const BodyProxy> proxies, std::span<Motion> motions,
               std::vector<HeldBody>& held) override;

  std::vector<CrowdAgent> agents_;  // By rank, for every moving body.
  PoolView<Agent> components_;
  PoolView<Body> bodies_;
  std::span<const navigation::MapView> maps_;
  float dt_ = 0;
};

}  // namespace butai::detail
