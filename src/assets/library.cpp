#include "assets/library.hpp"

#include <functional>
#include <mutex>

#include "assets/obj_file.hpp"
#include "assets/pose.hpp"
#include "file_watch.hpp"
#include "gltf.hpp"
#include "model_folder.hpp"
#include "obj_model.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "section.hpp"
#include "text/assets.hpp"
#include "text/decode.hpp"

namespace butai::assets {
namespace {

// A chequered box of one metre. It reaches both above and below the origin, so that a floor never hides it.
ModelData PlaceholderModel() {
  Part box;
  for (int face = 0; face < 6; ++face) {
    Vec3 normal{0, 0, 0}, across{0, 0, 0};
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    across[(face / 2 + 1) % 3] = 1;
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      const Vec3 corner = normal * 0.5f + across * (uv.x - 0.5f) + Cross(normal, across) * (uv.y - 0.5f);
      box.vertices.push_back({corner + kUp * 0.25f, normal, uv});
    }
    for (const int corner : {0, 1, 2, 0, 2, 3}) box.indices.push_back(4 * face + corner);
  }
  ModelData model;
  model.nodes.emplace_back();
  model.bones.emplace_back();
  model.parts.push_back(std::move(box));
  model.images.push_back(PlaceholderBitmap());
  ModelMaterial& material = model.materials.emplace_back();
  material.colorTexture.image = material.emissiveTexture.image = 0;
  material.emissive = colors::kGray;
  model.isPlaceholder = true;
  ComputeBounds(model);
  return model;
}

ModelData ParseModel(const std::string& name, const ModelSource& source, std::vector<std::string>& warnings) {
  const std::string folder = platform::ToUtf8(platform::ToPath(text::FindAsset(name).value_or(name)).parent_path());
  return IsObjName(name) ? ReadObjModel(source, folder, warnings)
                         : ReadGltf(source.bytes, folder, warnings, source.buffers);
}

ModelSource ReadSource(const std::string& name) {
  std::string bytes = text::ReadAsset(name);
  return {IsObjName(name) ? text::Decode(std::move(bytes), name) : std::move(bytes)};
}

// With no source, it reads the disk.
ModelData ReadModel(const std::string& name, const ModelSource* source) {
  try {
    std::vector<std::string> warnings;
    ModelData model =
        source != nullptr ? ParseModel(name, *source, warnings) : ParseModel(name, ReadSource(name), warnings);
    model.file = name;
    RemoveCollisionOnlyParts(model);
    for (const std::string& warning : warnings) platform::WarnOnce(std::string(name).append(": ").append(warning));
    return model;
  } catch (const InputError& error) {
    platform::WarnOnce(ToString({name, error.Where().line, error.Where().column}) + ": " + error.Cause());
  } catch (const std::bad_alloc&) {
    platform::WarnOnce(name + ": there is not enough memory for this model");
  }
  return PlaceholderModel();
}

std::vector<std::size_t> DigestOf(const ModelSource& source) {
  const std::hash<std::string> hash;
  std::vector digest{hash(source.bytes), hash(source.encoding)};
  for (const auto& buffer : source.buffers) digest.push_back(hash(buffer.second));
  return digest;
}

class ModelLibrary {
 public:
  static ModelLibrary& Instance() {
    static ModelLibrary library;
    return library;
  }

  std::shared_ptr<const ModelData> Get(AssetName name) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[name];
    if (entry.model) return entry.model;
    if (entry.section) {
      entry.model = CutSection(Get(entry.section->file), *entry.section);
    } else {
      entry.model = std::make_shared<const ModelData>(ReadModel(std::string(name.Text()), entry.source.get()));
      if (!std::exchange(entry.source, nullptr)) entry.watch = FileWatch(name, entry.model->otherFiles);
    }
    return entry.model;
  }

  bool Holds(AssetName name, const ModelData& model) {
    const std::scoped_lock lock(mutex_);
    return entries_[name].model.get() == &model;
  }

  void SetSource(AssetName file, std::shared_ptr<const ModelSource> source) {
    std::vector<std::size_t> digest = DigestOf(*source);
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[file];
    if (entry.model && entry.digest == digest && !HasAnyChanged(entry.model->otherFiles)) return;
    entry = {.source = std::move(source), .digest = std::move(digest)};
    for (auto& other : entries_) {
      if (other.second.section && other.second.section->file == file) other.second.model.reset();
    }
  }

  std::shared_ptr<const Skeleton> GetSkeleton(AssetName file, AssetNames clipFiles) {
    const std::scoped_lock lock(mutex_);
    const std::shared_ptr<const ModelData> model = Get(file);
    if (clipFiles == AssetNames{} || model->isPlaceholder) return model;
    Merged& merged = merged_[{file, clipFiles.Text()}];
    if (merged.model == model) return merged.skeleton;
    Skeleton skeleton = *model;  // NOLINT(cppcoreguidelines-slicing): the meshes are not wanted.
    for (const std::string& name : SplitNames(clipFiles)) {
      try {
        ClipFile& clips = clipFiles_[name];
        if (!clips.skeleton) {
          clips.watch = FileWatch(name, {});
          clips.skeleton = ReadSkeleton(name, text::TryReadAsset).skeleton;
        }
        AddClips(skeleton, *clips.skeleton);
      } catch (const InputError& error) {
        platform::WarnOnce(error.what());
      }
    }
    skeleton.maxRadius = MaxRadius(skeleton, model->bones);
    merged = {model, std::make_shared<const Skeleton>(std::move(skeleton))};
    return merged.skeleton;
  }

  void SetClipFile(AssetName file, std::shared_ptr<const Skeleton> skeleton) {
    const std::scoped_lock lock(mutex_);
    if (clipFiles_[file].skeleton != skeleton) merged_.clear();
    clipFiles_[file] = {std::move(skeleton)};
  }

  std::vector<std::string> ReloadSaved() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> reloaded;
    for (auto& [name, entry] : entries_) {
      if (!entry.model || !entry.watch.IsSaved()) continue;
      auto model = std::make_shared<const ModelData>(ReadModel(std::string(name.Text()), nullptr));
      if (model->isPlaceholder) continue;
      entry.watch = FileWatch(name, model->otherFiles);
      entry.model = std::move(model);
      reloaded.emplace_back(name.Text());
    }
    for (auto& [name, clips] : clipFiles_) {
      if (!clips.watch.IsSaved()) continue;
      try {
        clips.skeleton = ReadSkeleton(std::string(name.Text()), text::TryReadAsset).skeleton;
        merged_.clear();
        reloaded.emplace_back(name.Text());
      } catch (const InputError& error) {
        platform::WarnOnce(error.what());
      }
    }
    return reloaded;
  }

  void AddSection(AssetName name, Section section) {
    const std::scoped_lock lock(mutex_);
    entries_[name].section = std::move(section);
  }

 private:
  struct Entry {
    std::shared_ptr<const ModelData> model{};
    // Kept only until the model is made from it.
    std::shared_ptr<const ModelSource> source{};
    std::vector<std::size_t> digest{};
    std::optional<Section> section{};
    FileWatch watch{};  // Of nothing, if the stage reads it.
  };
  struct ClipFile {
    std::shared_ptr<const Skeleton> skeleton{};
    FileWatch watch{};
  };
  struct Merged {
    std::shared_ptr<const ModelData> model;
    std::shared_ptr<const Skeleton> skeleton;
  };

  std::recursive_mutex mutex_;  // A section asks for its whole model.
  std::map<AssetName, Entry> entries_;
  std::map<AssetName, ClipFile> clipFiles_;
  std::map<std::pair<AssetName, std::string_view>, Merged> merged_;
};

}  // namespace

std::shared_ptr<const ModelData> ShareModel(AssetName file) { return ModelLibrary::Instance().Get(file); }

bool IsCurrentModel(AssetName file, const ModelData& model) { return ModelLibrary::Instance().Holds(file, model); }

void SetModelSource(AssetName file, std::shared_ptr<const ModelSource> source) {
  ModelLibrary::Instance().SetSource(file, std::move(source));
}

std::shared_ptr<const Skeleton> ShareSkeleton(AssetName file, AssetNames clipFiles) {
  return ModelLibrary::Instance().GetSkeleton(file, clipFiles);
}

void SetClipFile(AssetName file, std::shared_ptr<const Skeleton> skeleton) {
  ModelLibrary::Instance().SetClipFile(file, std::move(skeleton));
}

std::vector<std::string> ReloadSavedModels() { return ModelLibrary::Instance().ReloadSaved(); }

AssetName NameSection(Section section) {
  const AssetName name = SectionName(section);
  ModelLibrary::Instance().AddSection(name, std::move(section));
  return name;
}

Bitmap ReadBitmap(AssetName file) {
  const std::string name(file.Text());
  try {
    return DecodeBitmap(text::ReadAsset(name));
  } catch (const InputError& error) {
    platform::WarnOnce(name + ": " + error.Cause());
    return PlaceholderBitmap();
  }
}

}  // namespace butai::assets
