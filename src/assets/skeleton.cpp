// Reads a skeleton without its meshes, and gives it the clips of other files.
#include "assets/skeleton.hpp"

#include <algorithm>
#include <mutex>

#include "assets/obj_file.hpp"
#include "assets/pose.hpp"
#include "butai/core/input_error.hpp"
#include "gltf.hpp"
#include "platform/files.hpp"
#include "text/assets.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

// Exporters put a prefix of their own on a rig: "mixamorig:Hips" and "mixamorig1:Hips" are one joint.
std::string_view WithoutPrefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

int MatchingNode(const Skeleton& skeleton, const std::string& name) {
  if (name.empty()) return -1;
  if (const auto exact = skeleton.nodeIndices.find(name); exact != skeleton.nodeIndices.end()) return exact->second;
  const auto found = std::ranges::find_if(
      skeleton.nodeIndices, [&](const auto& entry) { return WithoutPrefix(entry.first) == WithoutPrefix(name); });
  return found != skeleton.nodeIndices.end() ? found->second : -1;
}

// The model keeps the lengths of its own bones, and moves from there in proportion.
void RetargetTranslation(Track& track, Vec3 sourceRest, Vec3 targetRest) {
  constexpr float kLeastLength = 1e-4f;
  if (sourceRest == targetRest) return;
  const bool hasLengths = Length(sourceRest) > kLeastLength && Length(targetRest) > kLeastLength;
  const float ratio = hasLengths ? Length(targetRest) / Length(sourceRest) : 1;
  for (std::size_t at = 0; at < track.values.size(); ++at) {
    const bool isTangent = track.interpolation == Interpolation::CubicSpline && at % 3 != 1;
    const Vec3 value(track.values[at]);
    track.values[at] = Vec4(isTangent ? value * ratio : targetRest + (value - sourceRest) * ratio, 0);
  }
}

bool IsImageName(const std::string& name) {
  const std::string extension = name.substr(name.rfind('.') + 1);
  return std::ranges::any_of(std::array{"png", "jpg", "jpeg", "webp", "ktx2"},
                             [&](const char* known) { return text::EqualsIgnoringCase(extension, known); });
}

}  // namespace

void FindRootMotion(const Skeleton& skeleton, Clip& clip) {
  std::vector<int> sizes(skeleton.nodes.size(), 1);  // Of each node's subtree.
  for (std::size_t node = sizes.size(); node-- > 0;) {
    if (skeleton.nodes[node].parent != -1) sizes[skeleton.nodes[node].parent] += sizes[node];
  }
  clip.rootNode = -1;
  for (const Track& track : clip.tracks) {
    const bool moves = track.property == Property::Translation && track.times.size() > 1;
    if (moves && (clip.rootNode == -1 || sizes[track.node] > sizes[clip.rootNode])) clip.rootNode = track.node;
  }
  const ClipSample start{&clip};
  if (clip.rootNode != -1) clip.rootStart = PoseNode(skeleton, {&start, 1}, clip.rootNode).origin;
}

void AddClips(Skeleton& skeleton, const Skeleton& other) {
  if (other.clips.empty()) throw InputError({other.file}, "it has no clips. Export it with its animations");
  const std::size_t first = skeleton.clips.size();
  for (const Clip& source : other.clips) {
    std::map<std::pair<int, Property>, Track> tracks;
    for (Track track : source.tracks) {
      const Node& from = other.nodes[track.node];
      track.node = MatchingNode(skeleton, from.name);
      if (track.node == -1) continue;
      if (track.property == Property::Translation)
        RetargetTranslation(track, from.rest.translation, skeleton.nodes[track.node].rest.translation);
      const std::pair key(track.node, track.property);
      tracks[key] = std::move(track);
    }
    if (tracks.empty()) continue;
    Clip clip{source.name, source.seconds, {}};
    for (auto& entry : tracks) clip.tracks.push_back(std::move(entry.second));
    FindRootMotion(skeleton, clip);
    skeleton.clipIndices.emplace(clip.name, static_cast<int>(skeleton.clips.size()));
    skeleton.clips.push_back(std::move(clip));
  }
  const std::span added = std::span(skeleton.clips).subspan(first);
  if (added.empty()) {
    throw InputError({other.file}, "its clips move no joint of " + text::QuotePath(skeleton.file) +
                                       ". The joints of both files must have the same names");
  }
  const auto longest = std::ranges::max_element(added, {}, &Clip::seconds);
  skeleton.clipIndices.emplace(platform::ToUtf8(platform::ToPath(other.file).stem()),
                               static_cast<int>(first) + static_cast<int>(longest - added.begin()));
}

SkeletonFile ReadSkeleton(const std::string& file, const FileReader& read) {
  static std::mutex mutex;
  static std::map<std::string, SkeletonFile> latest;
  if (IsObjName(file)) throw InputError({file}, "an OBJ file has no joints or clips. Export it as glTF");
  std::optional<std::string> bytes = read(file);
  if (!bytes) throw InputError({file}, text::WhyNoAsset(file));
  const std::string folder = file.substr(0, file.find_last_of("/\\") + 1);
  const auto isSame = [&](const auto& buffer) { return read(folder + buffer.first) == buffer.second; };

  const std::scoped_lock lock(mutex);
  SkeletonFile& kept = latest[file];
  if (kept.source && kept.source->bytes == *bytes && std::ranges::all_of(kept.source->buffers, isSame)) return kept;
  ModelSource source{std::move(*bytes)};
  try {
    Skeleton skeleton = ReadGltfSkeleton(source.bytes, [&](const std::string& name) {
      std::optional<std::string> buffer = IsImageName(name) ? std::nullopt : read(folder + name);
      if (buffer) source.buffers[name] = *buffer;
      return buffer;
    });
    skeleton.file = file;
    kept = {std::make_shared<const Skeleton>(std::move(skeleton)),
            std::make_shared<const ModelSource>(std::move(source))};
  } catch (const InputError& error) {
    throw InputError({file, error.Where().line, error.Where().column}, error.Cause());
  }
  return kept;
}

std::vector<std::string> SplitNames(AssetNames names) {
  std::vector<std::string> all;
  for (std::string_view rest = names.Text(); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1))
    all.emplace_back(rest.substr(0, rest.find('\n')));
  return all;
}

}  // namespace butai::assets
