// Puts a stage together from the kernel and the systems.
#include "butai/stage/stage.hpp"

#include "animation/animation_system.hpp"
#include "camera/camera_system.hpp"
#include "checks/check_system.hpp"
#include "crowd/crowd_system.hpp"
#include "groups/group_system.hpp"
#include "input/input_system.hpp"
#include "navigation/navigation.hpp"
#include "perception/perception_system.hpp"
#include "physics/contact_system.hpp"
#include "physics/physics_system.hpp"
#include "sound/sound_system.hpp"
#include "tactics/tactics_system.hpp"
#include "tuning/tuning_system.hpp"
#include "world/engine.hpp"

namespace butai {

Stage::Stage(StageOptions options)
    : engine_(std::make_unique<detail::Engine>(*this, std::move(options))), tables_(&engine_->world) {
  // In the order of a tick.
  engine_->Add<detail::InputSystem>();
  detail::AddNavigationSystem(*engine_);
  engine_->Add<detail::CrowdSystem>();
  engine_->Add<detail::PhysicsSystem>();
  engine_->Add<detail::ContactSystem>();
  engine_->Add<detail::CameraSystem>();
  engine_->Add<detail::GroupSystem>();
  engine_->Add<detail::PerceptionSystem>();
  detail::AddTacticsSystem(*engine_);
  engine_->Add<detail::AnimationSystem>();
  engine_->Add<detail::SoundSystem>();
  engine_->Add<detail::CheckSystem>();
  engine_->Add<detail::TuningSystem>();
}

Stage::~Stage() = default;

void Stage::Step(const Input& input) {
  engine_->Get<detail::InputSystem>().SetNextInput(input);
  engine_->Tick();
}

}  // namespace butai
