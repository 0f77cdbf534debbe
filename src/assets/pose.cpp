#include "assets/pose.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "butai/core/thread_local.hpp"
#include "butai/math/scalar.hpp"
#include "platform/log.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

float Dot4(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Vec4 Slerp(Vec4 from, Vec4 to, float t) {
  const float cosine = Dot4(from, to);
  if (cosine < 0) to = -to;
  constexpr float kNearlyEqualCosine = 0.999f;
  if (std::abs(cosine) > kNearlyEqualCosine) return UnitRotation(Lerp(from, to, t));
  const float angle = Acos(std::abs(cosine));
  return UnitRotation(from * Sin((1 - t) * angle) + to * Sin(t * angle));
}

Vec4 ValueAt(const Track& track, float seconds) {
  const bool spline = track.interpolation == Interpolation::CubicSpline;
  const bool rotation = track.property == Property::Rotation;
  const std::vector<Vec4>& values = track.values;
  const std::size_t next = std::upper_bound(track.times.begin(), track.times.end(), seconds) - track.times.begin();
  const std::size_t key = next == 0 ? 0 : next - 1;
  if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::Step) {
    if (!spline) return values[key];
    return rotation ? UnitRotation(values[3 * key + 1]) : values[3 * key + 1];
  }
  const float span = track.times[next] - track.times[key];
  const float t = (seconds - track.times[key]) / span;
  if (!spline) return rotation ? Slerp(values[key], values[next], t) : Lerp(values[key], values[next], t);
  const Vec4 value = Lerp(values[3 * key + 1], values[3 * next + 1], t * t * (3 - 2 * t)) +
                     (values[3 * key + 2] * (1 - t) - values[3 * next] * t) * (span * t * (1 - t));
  return rotation ? UnitRotation(value) : value;
}

bool IsWithin(const Skeleton& model, int node, int top) {
  while (node > top) node = model.nodes[node].parent;
  return node == top;
}

Affine LocalTransform(const Skeleton& model, std::span<const ClipSample> samples, int index) {
  const Node& node = model.nodes[index];
  const Quat& q = node.rest.rotation;
  std::array<Vec4, 3> sum{Vec4(0), Vec4(0), Vec4(0)};  // By property.
  bool moved = false;
  float uncovered = 1;  // By the layers above the present one.
  float layerWeight = 0;
  // The oldest clip first, so that one that starts to fade in can't change which way round the others are blended.
  for (std::size_t left = samples.size(); left > 0; --left) {
    const ClipSample& sample = samples[left - 1];
    if (left < samples.size() && samples[left].layer != sample.layer)
      uncovered *= std::max(1 - std::exchange(layerWeight, 0.0f), 0.0f);
    if (sample.layer != -1 && !IsWithin(model, index, sample.layer)) continue;
    layerWeight += sample.weight;
    const float weight = sample.weight * uncovered;
    std::array<Vec4, 3> values{Vec4(node.rest.translation, 0), Vec4(q.x, q.y, q.z, q.w), Vec4(node.rest.scale, 0)};
    if (sample.clip != nullptr) {
      const std::vector<Track>& tracks = sample.clip->tracks;
      auto track = std::partition_point(tracks.begin(), tracks.end(), [&](const Track& t) { return t.node < index; });
      for (; track != tracks.end() && track->node == index; ++track) {
        values[static_cast<std::size_t>(track->property)] = ValueAt(*track, sample.seconds);
        moved = true;
      }
    }
    sum[0] += values[0] * weight;
    sum[1] += values[1] * (Dot4(sum[1], values[1]) < 0 ? -weight : weight);
    sum[2] += values[2] * weight;
  }
  if (!moved) return node.restMatrix;
  const Vec4 rotation = UnitRotation(sum[1]);
  return Affine::From({Vec3(sum[0]), {rotation.w, rotation.x, rotation.y, rotation.z}, Vec3(sum[2])});
}

Affine PoseUnder(const Skeleton& model, std::span<const ClipSample> samples, int node, const Affine* parent) {
  const Affine local = LocalTransform(model, samples, node);
  Affine posed = parent != nullptr ? *parent * local : local;
  for (const ClipSample& sample : samples) {
    if (sample.clip != nullptr && sample.clip->rootNode == node) posed.origin -= sample.rootMotion * sample.weight;
  }
  return posed;
}

Vec3 RootMotionAfter(const Skeleton& model, const Clip& clip, float seconds) {
  const ClipSample sample{&clip, seconds};
  return clip.rootNode != -1 ? Flatten(PoseNode(model, {&sample, 1}, clip.rootNode).origin - clip.rootStart) : Vec3(0);
}

float SecondsInto(const Clip& clip, const ClipTime& at) {
  const double length = clip.seconds;
  const double time = at.inLengths ? at.time * length : at.time;
  if (!(length > 0) || !std::isfinite(time)) return 0;
  return static_cast<float>(at.loop ? time - std::floor(time / length) * length : std::clamp(time, 0.0, length));
}

int FindNamed(const Skeleton& model, const std::map<std::string, int, std::less<>>& indices, std::string_view name,
              const char* kind) {
  if (const auto found = indices.find(name); found != indices.end()) return found->second;
  if (model.isPlaceholder || !platform::IsFirstTime(model.file + '\n' + kind + std::string(name))) return -1;
  platform::WarnOnce(model.file + ": there is no " + kind + " called " + text::Quote(name) + HintFor(name, indices));
  return -1;
}

}  // namespace

std::string HintFor(std::string_view name, const std::map<std::string, int, std::less<>>& indices) {
  std::vector<std::string> names;
  names.reserve(indices.size());
  for (const auto& entry : indices) names.push_back(entry.first);
  if (std::string hint = text::DidYouMean(name, names); !hint.empty()) return hint;
  const auto unrelated = [folded = text::Fold(name)](const std::string& other) {
    return text::Fold(other).find(folded) == std::string::npos;
  };
  if (!std::all_of(names.begin(), names.end(), unrelated)) std::erase_if(names, unrelated);
  return "; it has " + (names.empty() ? "none" : text::QuoteList(names));
}

Vec4 UnitRotation(Vec4 rotation) {
  const float length = std::sqrt(Dot4(rotation, rotation));
  return length > 1e-12f && length < 1e18f ? rotation / length : Vec4{0, 0, 0, 1};
}

void FindSamples(const Skeleton& model, std::span<const ClipTime> pose, std::vector<ClipSample>& samples) {
  samples.clear();
  bool moves = false;
  // Returns the sum of their weights.
  const auto add = [&](bool inLayers) {
    float total = 0;
    for (const ClipTime& at : pose) {
      if (at.layer.IsEmpty() == inLayers || !(at.weight > 0 && at.weight < 1e30f)) continue;
      const int layer = inLayers ? FindNode(model, at.layer.Text()) : -1;
      const int index = at.clip.IsEmpty() ? -1 : FindNamed(model, model.clipIndices, at.clip.Text(), "clip");
      if (inLayers && (layer == -1 || index == -1)) continue;
      const Clip* clip = index != -1 ? &model.clips[index] : nullptr;
      const float seconds = clip != nullptr ? SecondsInto(*clip, at) : 0;
      const bool isHeldInPlace = clip != nullptr && at.inPlace && !inLayers;
      samples.push_back({clip, seconds, inLayers ? std::min(at.weight, 1.0f) : at.weight, layer,
                         isHeldInPlace ? RootMotionAfter(model, *clip, seconds) : Vec3(0)});
      total += at.weight;
      moves |= clip != nullptr;
    }
    return total;
  };
  const float total = add(false);
  for (ClipSample& sample : samples) sample.weight /= total;
  if (samples.empty()) samples.emplace_back();
  add(true);
  if (!moves) samples.clear();
}

Vec3 RootMotionAt(const Skeleton& model, const Clip& clip, const ClipTime& at) {
  const Vec3 within = RootMotionAfter(model, clip, SecondsInto(clip, at));
  const double laps = at.loop && clip.seconds > 0 ? std::floor(at.inLengths ? at.time : at.time / clip.seconds) : 0;
  return laps != 0 ? within + RootMotionAfter(model, clip, clip.seconds) * static_cast<float>(laps) : within;
}

Trs JointPlace(const Skeleton& model, std::span<const ClipSample> samples, int node) {
  const Affine posed = PoseNode(model, samples, node);
  const float restSize = PoseNode(model, {}, node).Stretch();
  return {posed.origin, posed.ToTrs().rotation, Vec3(restSize > 0 ? posed.Stretch() / restSize : 1)};
}

int FindNode(const Skeleton& model, std::string_view name) {
  return FindNamed(model, model.nodeIndices, name, "joint or node");
}

void PoseNodes(const Skeleton& model, std::span<const ClipSample> samples, std::vector<Affine>& transforms) {
  transforms.resize(model.nodes.size());
  for (int node = 0; node < static_cast<int>(transforms.size()); ++node) {
    const int parent = model.nodes[node].parent;
    transforms[node] = PoseUnder(model, samples, node, parent != -1 ? &transforms[parent] : nullptr);
  }
}

Affine PoseNode(const Skeleton& model, std::span<const ClipSample> samples, int node) {
  thread_local auto& chain = butai::detail::MakeThreadLocal<std::vector<int>>();
  chain.clear();
  for (; node != -1; node = model.nodes[node].parent) chain.push_back(node);
  Affine transform;
  for (const int at : std::views::reverse(chain)) transform = PoseUnder(model, samples, at, &transform);
  return transform;
}

Vec3 SkinnedPosition(const ModelData& model, std::span<const Affine> transforms, const Vertex& vertex) {
  Vec3 position{0, 0, 0};
  for (int slot = 0; slot < 4 && vertex.weights[slot] > 0; ++slot) {
    const Bone& bone = model.bones[vertex.bones[slot]];
    position += transforms[bone.node].Apply(bone.inverseBind.Apply(vertex.position)) * vertex.weights[slot];
  }
  return position;
}

}  // namespace butai::assets
