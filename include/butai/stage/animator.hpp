// Skeletal animation. The stage keeps only names and times, and the model's file is read when it is drawn. The calls
// that say "reads the model" are the exception: they read it through the stage, so a replay holds it.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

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
  /// A joint, such as the chest. The clip then moves only that joint and all below it, over the clip of the whole body.
  AssetName layer{};
  /// The clip moves the object along the ground, in place of its PlayerControl, Agent or Steering. It reads the model.
  bool rootMotion = false;
};

namespace detail {

struct BlendedClip {
  AssetName clip;
  float value = 0;
  float start = 0;
  double seconds = 0;  // For which it has set the pace of the blend.
};

// A clip, or a blend of clips.
struct Playback {
  ClipTime at{.weight = 0};  // Its weight is the one that it had when the fade began. A blend has its main clip here.
  float rate = 0;
  bool isMovedByCaller = false;  // Its root motion is applied by a Fighter.
  float value = 0;
  float wantedValue = 0;
  float valueSpeed = 0;
  std::vector<BlendedClip> blend{};
};

struct AnimationLayer {
  AssetName joint{};
  std::array<Playback, 4> playbacks{};  // The one that is fading in comes first.
  float fade = 0;
  float fadeElapsed = 0;
};

struct AnimatorAccess;

}  // namespace detail

/// Plays the clips of the object's Model.
class Animator : public Behaviour {
 public:
  /// A clip of a blend.
  struct BlendPoint {
    AssetName clip{};
    /// Where it has all the weight. For walking, that is the speed at which its feet don't slide.
    float value = 0;
    /// The share of its length at which it is in step with the others' start: 0.5 if it begins on the other foot.
    float phase = 0;
  };
  /// The event that the object gets at a time in a clip.
  struct Marker {
    AssetName name{};
    AssetName clip{};
    float seconds = 0;
  };

  Animator() = default;
  explicit Animator(std::string_view clip, const ClipOptions& options = {}) { Play(clip, options); }

  /// Fades to a clip. If that is playing already, only its speed and looping change, so it may be called every tick.
  void Play(std::string_view clip, const ClipOptions& options = {});
  /// Fades to the beginning of a clip, even if it is playing.
  void Restart(std::string_view clip, const ClipOptions& options = {});
  /// Loops the two clips nearest to `value`, in step with each other. The points are in rising order. Call it every
  /// tick.
  void Blend(std::span<const BlendPoint> points, float value, const ClipOptions& options = {});
  void Blend(std::initializer_list<BlendPoint> points, float value, const ClipOptions& options = {}) {
    Blend(std::span(points.begin(), points.size()), value, options);
  }
  /// Fades a layer out.
  void StopLayer(AssetName layer, float fade = 0.2f);
  /// The one last asked for, on the whole body.
  [[nodiscard]] std::string_view Clip() const { return base_.playbacks[0].at.clip.Text(); }

  /// Sends that event each time that the clip passes its time. It reads the model.
  void AddMarker(const Marker& marker);
  /// It reads the model.
  [[nodiscard]] float ClipSeconds(std::string_view clip) const;
  /// Whether the clip of the whole body doesn't loop and is at its end. It reads the model.
  [[nodiscard]] bool HasEnded() const { return HasLayerEnded({}); }
  /// The same for the clip of a layer.
  [[nodiscard]] bool HasLayerEnded(AssetName layer) const;
  /// Where a joint is in the world. It reads the model.
  [[nodiscard]] Transform JointTransform(std::string_view joint) const;

  /// The heaviest clips of the whole body, `blend` of the way through the latest tick. Unused ones weigh nothing.
  /// @private
  [[nodiscard]] std::array<ClipTime, 4> Pose(float blend = 1) const;

  void OnLateUpdate(float dt) override;
  void OnDestroy() override;
  void Describe(Fields& fields) const override;

 private:
  friend struct detail::AnimatorAccess;

  [[nodiscard]] detail::AnimationLayer& LayerAt(AssetName joint);
  void Begin(AssetName clip, const ClipOptions& options, bool mayResume);
  void ListPassedMarkers(float dt, std::vector<Marker>& passed) const;

  detail::AnimationLayer base_;
  std::vector<detail::AnimationLayer> layers_;  // A later one covers an earlier one.
  std::vector<Marker> markers_;
  std::int64_t advancedTick_ = -1;
  float advancedBy_ = 0;
  bool movesObject_ = false;
};

/// Makes `child` a child of `parent` that is drawn at a joint, or any other node, of the parent's Model, placed by its
/// Transform and scaled with the model. Clips move only the picture: to the game it is an ordinary child.
/// With no joint named, it is drawn as one too.
void AttachToJoint(GameObject& child, Handle<> parent, AssetName joint, const Transform& within = {});

}  // namespace butai
