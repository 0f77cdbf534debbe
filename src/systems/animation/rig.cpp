#include "animation/rig.hpp"

#include <algorithm>
#include <cmath>

#include "animation/animation_system.hpp"
#include "assets/library.hpp"
#include "assets/pose.hpp"
#include "butai/core/input_error.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

Transform ToTransform(const assets::Trs& trs) { return {trs.translation, trs.rotation, trs.scale.x}; }

int IndexOf(const assets::Skeleton& skeleton, const std::map<std::string, int, std::less<>>& indices,
            std::string_view name, std::string_view user, const char* kind) {
  const auto found = indices.find(name);
  if (found != indices.end()) return found->second;
  ReportMisuse(std::string(user) + " names the " + kind + " " + text::Quote(name) + ", which is not in " +
               text::QuotePath(skeleton.file) + assets::HintFor(name, indices) + ".");
}

const Model& ModelOf(const StageMember& member) {
  const Model* model = member.FindComponent<Model>();
  if (model == nullptr || model->file.IsEmpty())
    ReportMisuse("Clip lengths, markers, joints and root motion need a Model with a file. Add that first.");
  return *model;
}

const LoadedRig* FindIn(const std::vector<LoadedRig>& rigs, const Model& model) {
  const auto found = std::ranges::find_if(
      rigs, [&](const LoadedRig& rig) { return rig.file == model.file && rig.clipFiles == model.clipFiles; });
  return found != rigs.end() ? &*found : nullptr;
}

// With `isForPicture`, the picture is from now on made from the same bytes, as it must be in a replay.
std::shared_ptr<const Rig> ReadRig(const Model& model, const assets::FileReader& read, bool isForPicture) {
  const assets::SkeletonFile main = assets::ReadSkeleton(std::string(model.file.Text()), read);
  std::shared_ptr<assets::Skeleton> merged;
  for (const std::string& name : assets::SplitNames(model.clipFiles)) {
    const assets::SkeletonFile clips = assets::ReadSkeleton(name, read);
    if (!merged) merged = std::make_shared<assets::Skeleton>(*main.skeleton);
    assets::AddClips(*merged, *clips.skeleton);
    if (isForPicture) assets::SetClipFile(name, clips.skeleton);
  }
  if (isForPicture) assets::SetModelSource(model.file, main.source);
  return std::make_shared<const Rig>(merged ? merged : main.skeleton);
}

}  // namespace

JointPath::JointPath(const assets::Skeleton& skeleton, const assets::Clip& clip, int node, bool inPlace) {
  constexpr float kSamplesPerSecond = 240;
  constexpr float kMaxSteps = 4096;
  const int steps = static_cast<int>(std::clamp(std::round(clip.seconds * kSamplesPerSecond), 1.0f, kMaxSteps));
  for (int step = 0; step <= steps; ++step) {
    const float seconds = clip.seconds * static_cast<float>(step) / static_cast<float>(steps);
    const Vec3 motion = inPlace ? assets::RootMotionAt(skeleton, clip, {.time = seconds, .loop = false}) : Vec3(0);
    const assets::ClipSample sample{.clip = &clip, .seconds = seconds, .rootMotion = motion};
    samples_.push_back(ToTransform(assets::JointPlace(skeleton, {&sample, 1}, node)));
  }
  // A blade is about as long as the hand is far from the feet, whatever the model's unit.
  fastestPart_ = FindFastestPart(kUp * Length(samples_[0].position));
}

Transform JointPath::At(float share) const {
  const float place = std::clamp(share, 0.0f, 1.0f) * static_cast<float>(samples_.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), samples_.size() - 2);
  const float part = place - static_cast<float>(index);
  const Transform& a = samples_[index];
  const Transform& b = samples_[index + 1];
  return {Lerp(a.position, b.position, part), Lerp(a.rotation, b.rotation, part), Lerp(a.scale, b.scale, part)};
}

Vec2 JointPath::FindFastestPart(Vec3 point) const {
  constexpr float kShareOfPeak = 0.2f;
  constexpr std::size_t kSpan = 4;  // Samples on each side, so that a short hitch doesn't end the stroke.
  const std::size_t last = samples_.size() - 1;
  std::vector<float> speeds;
  speeds.reserve(last);
  for (std::size_t at = 0; at < last; ++at) {
    speeds.push_back(Distance(samples_[at - std::min(at, kSpan)].Apply(point),
                              samples_[std::min(at + kSpan + 1, last)].Apply(point)));
  }
  const auto peak = std::ranges::max_element(speeds);
  auto first = peak;
  auto end = peak + 1;
  while (first != speeds.begin() && first[-1] >= kShareOfPeak * *peak) --first;
  while (end != speeds.end() && *end >= kShareOfPeak * *peak) ++end;
  return Vec2(static_cast<float>(first - speeds.begin()), static_cast<float>(end - speeds.begin())) /
         static_cast<float>(last);
}

const assets::Clip& Rig::GetClip(std::string_view name, std::string_view user) const {
  return skeleton_->clips[IndexOf(*skeleton_, skeleton_->clipIndices, name, user, "clip")];
}

int Rig::GetNode(std::string_view name, std::string_view user) const {
  return IndexOf(*skeleton_, skeleton_->nodeIndices, name, user, "joint");
}

const JointPath& Rig::PathOf(const assets::Clip& clip, int node, bool inPlace) const {
  const std::scoped_lock lock(mutex_);
  return paths_.try_emplace({&clip, node, inPlace}, *skeleton_, clip, node, inPlace).first->second;
}

const Rig* FindRig(const StageMember& member) {
  const Model* model = member.FindComponent<Model>();
  const LoadedRig* found =
      model != nullptr ? FindIn(SystemOf<AnimationSystem>(member).GetState().rigs, *model) : nullptr;
  return found != nullptr ? found->rig.get() : nullptr;
}

const Rig& RigOf(const StageMember& member) {
  if (const Rig* rig = FindRig(member)) return *rig;
  auto& system = SystemOf<AnimationSystem>(member);
  if (Access::EngineOf(member).isDrawing) {
    const Model& model = ModelOf(member);
    auto skeleton = assets::ShareSkeleton(model.file, model.clipFiles);
    if (!system.drawnRig || &system.drawnRig->GetSkeleton() != skeleton.get())
      system.drawnRig.emplace(std::move(skeleton));
    return *system.drawnRig;
  }
  const Model& model = ModelOf(member);
  const auto read = [&](const std::string& path) { return member.GetStage().ReadFile(path); };
  return *system.GetState().rigs.emplace_back(LoadedRig{model.file, model.clipFiles, ReadRig(model, read, true)}).rig;
}

const Rig* PeekRig(const StageMember& member) {
  const Model* model = member.FindComponent<Model>();
  if (const Rig* rig = FindRig(member); rig != nullptr || model == nullptr || model->file.IsEmpty()) return rig;
  std::vector<LoadedRig>& peeked = SystemOf<AnimationSystem>(member).peekedRigs;
  if (const LoadedRig* found = FindIn(peeked, *model)) return found->rig.get();
  LoadedRig& entry = peeked.emplace_back(LoadedRig{model->file, model->clipFiles, nullptr});
  try {
    entry.rig = ReadRig(*model, text::TryReadAsset, false);
  } catch (const InputError&) {
    return nullptr;  // The picture reports it.
  }
  return entry.rig.get();
}

Transform ModelTransform(const Model& model, const Transform& object) {
  return {object.Apply(model.offset), model.turn != 0 ? object.rotation * Yaw(model.turn) : object.rotation,
          object.scale * model.scale};
}

Transform PlaceOfNode(const assets::Skeleton& skeleton, int node, std::span<const ClipTime> pose) {
  thread_local auto& samples = MakeThreadLocal<std::vector<assets::ClipSample>>();
  assets::FindSamples(skeleton, pose, samples);
  return ToTransform(assets::JointPlace(skeleton, samples, node));
}

}  // namespace butai::detail
