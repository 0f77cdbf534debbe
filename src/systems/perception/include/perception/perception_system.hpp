#pragma once

#include "world/system.hpp"

namespace butai::detail {

// Each Perception updates itself as a behaviour, so this has only the overlay.
class PerceptionSystem final : public System {
 public:
  explicit PerceptionSystem(Engine& engine) : System(engine, "perception") {}

  [[nodiscard]] std::vector<Overlay> Overlays() const override;
};

}  // namespace butai::detail
