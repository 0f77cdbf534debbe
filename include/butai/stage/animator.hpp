// Skeletal animation. The stage keeps only names and times; the model's file is read when it is drawn.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "butai/stage/stage.hpp"

namespace butai {

struct ClipOptions {
  /// If not, it stays at its end.
  bool loop = true;
  float speed = 1;
  /// Seconds over which it takes over from the pose before.
  float fade = 0.2f;
  /// If above 0, the clip is stretched to last this many seconds, as when an attack must fit its state's timer.
  float duration = 0;
  /// Seconds into the clip at which to begin, so that a crowd need not march in step.
  float start = 0;
};

/// Plays the clips of the object's Model.
class Animator : public Behaviour {
 public:
  Animator() = default;
  explicit Animator(std::string_view clip, const ClipOptions& options = {}) { Play(clip, options); }

  /// Fades to a clip. If that is playing already, only its speed and looping change, so it may be called every tick.
  void Play(std::string_view clip, const ClipOptions& options = {});
  /// Fades to the beginning of a clip, even if it is playing.
  void Restart(std::string_view clip, const ClipOptions& options = {});
  /// The one last asked for.
  [[nodiscard]] std::string_view Clip() const { return layers_[0].at.clip.Text(); }
  /// The clips that make up the pose, `blend` of the way through the latest tick. Unused ones weigh nothing.
  /// @private
  [[nodiscard]] std::array<ClipTime, 4> Pose(float blend = 1) const;

  void OnLateUpdate(float dt) override;
  void Describe(Fields& fields) const override;

 private:
  struct Layer {
    ClipTime at{.weight = 0};  // Its weight is the one that it had when the fade began.
    float rate = 0;
  };

  void Begin(AssetName clip, const ClipOptions& options, bool mayResume);
  [[nodiscard]] float WeightOf(std::size_t layer, float fadeElapsed) const;

  std::array<Layer, 4> layers_{};  // The one that is fading in comes first.
  float fade_ = 0;
  float fadeElapsed_ = 0;
  std::int64_t advancedTick_ = -1;
};

/// Makes `child` a child of `parent` that is drawn at a joint, or any other node, of the parent's Model, placed by its
/// Transform and scaled with the model. Clips move only the picture: to the game it is an ordinary child.
/// With no joint named, it is drawn as one too.
void AttachToJoint(GameObject& child, Handle<> parent, AssetName joint, const Transform& within = {});

}  // namespace butai
