// Animations.
#include <algorithm>

#include "assets/pose.hpp"
#include "gltf_file.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

std::optional<Property> PropertyOf(const std::string& path) {
  if (path == "translation") return Property::Translation;
  if (path == "rotation") return Property::Rotation;
  return path == "scale" ? std::optional(Property::Scale) : std::nullopt;
}

Interpolation InterpolationOf(const std::string& name) {
  if (name == "STEP") return Interpolation::Step;
  if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
  if (name != "LINEAR") RefuseGltf("a clip has the unknown interpolation " + text::Quote(name));
  return Interpolation::Linear;
}

Track ReadTrack(GltfFile& file, const tinygltf::AnimationSampler& sampler, int node, Property property,
                const std::string& clip) {
  Track track{node, property, InterpolationOf(sampler.interpolation), file.Floats(sampler.input, 1), {}};
  if (track.times.empty() || !std::is_sorted(track.times.begin(), track.times.end())) {
    RefuseGltf("the times of clip " + text::Quote(clip) + " are missing or out of order");
  }
  const std::size_t width = property == Property::Rotation ? 4 : 3;
  const std::vector<float> numbers = file.Floats(sampler.output, static_cast<int>(width));
  const std::size_t count = track.times.size() * (track.interpolation == Interpolation::CubicSpline ? 3 : 1);
  if (numbers.size() != count * width) RefuseGltf("clip " + text::Quote(clip) + " has more or fewer values than times");
  track.values.reserve(count);
  for (std::size_t at = 0; at < numbers.size(); at += width) {
    const Vec4 value{numbers[at], numbers[at + 1], numbers[at + 2], width == 4 ? numbers[at + 3] : 0};
    const bool isUnit = width == 4 && track.interpolation != Interpolation::CubicSpline;
    track.values.push_back(isUnit ? UnitRotation(value) : value);
  }
  return track;
}

// Exporters write keys for every joint in every frame, and most of them never change.
void ShortenIfConstant(Track& track) {
  const auto differs = [&](const Vec4& value) { return value != track.values[0]; };
  if (track.interpolation == Interpolation::CubicSpline) return;
  if (std::any_of(track.values.begin(), track.values.end(), differs)) return;
  track.times = std::vector{track.times[0]};
  track.values = std::vector{track.values[0]};
}

}  // namespace

void ReadClips(GltfFile& file, const NodeOrder& order, ModelData& model) {
  for (const tinygltf::Animation& animation : file.json.animations) {
    const auto index = static_cast<int>(model.clips.size());
    Clip clip{animation.name, 0, {}};
    while (clip.name.empty() || model.clipIndices.contains(clip.name)) clip.name += '#' + std::to_string(index);
    std::map<std::pair<int, Property>, Track> tracks;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      const std::optional<Property> property = PropertyOf(channel.target_path);
      if (!property && channel.target_path != "weights") {
        file.Warn("its clips can't move the unknown property " + text::Quote(channel.target_path));
      }
      if (!property || channel.target_node == -1) continue;
      Track track = ReadTrack(file, ItemAt(animation.samplers, channel.sampler, "animation sampler"),
                              ItemAt(order.modelIndices, channel.target_node, "node"), *property, clip.name);
      clip.seconds = std::max(clip.seconds, track.times.back());
      ShortenIfConstant(track);
      const std::pair key(track.node, track.property);
      tracks[key] = std::move(track);
    }
    for (auto& entry : tracks) clip.tracks.push_back(std::move(entry.second));
    FindRootMotion(model, clip);
    model.clipIndices.emplace(clip.name, index);
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace butai::assets
