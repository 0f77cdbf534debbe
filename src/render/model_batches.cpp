#include "model_batches.hpp"

#include <algorithm>

#include "assets/library.hpp"

namespace butai::render {
namespace {

// Level n of detail merges vertices on a grid with this many cells across the model, divided by 2^n.
constexpr int kCellsAcrossModel = 256;
// Past this many bones in a frame, models are drawn in the rest pose, for which the remaining room is kept.
constexpr std::size_t kMaxPosedBones = ModelBatches::kMaxBones * 3 / 4;
// For a model that only casts a shadow: how many texels wide the cells of its mesh may be.
constexpr float kShadowCellTexels = 2;

float LodCellSize(const assets::ModelData& model, int level) {
  return level == 0 ? 0 : 2 * model.bounds.Radius() / static_cast<float>(kCellsAcrossModel >> level);
}

float LargestRootMotion(std::span<const assets::ClipSample> samples) {
  float largest = 0;
  for (const assets::ClipSample& sample : samples) largest = std::max(largest, Length(sample.rootMotion));
  return largest;
}

float FarthestOf(const ModelBatches::Batch& batch) {
  const auto first = [](const std::vector<ModelInstance>& all) {
    return all.empty() ? 0 : LengthSquared(all[0].offset);
  };
  return std::max(first(batch.solid), first(batch.faded));
}

}  // namespace

void ModelBatches::Build(const DrawList& list, const Viewpoint& view, const ShadowView& sun) {
  DropReplacedModels();
  for (auto& entry : variants_) {
    entry.second.restBones.reset();
    for (Batch& batch : entry.second.levels) {
      for (auto* instances : {&batch.solid, &batch.faded, &batch.casters[0], &batch.casters[1]}) instances->clear();
    }
  }
  bones.clear();
  inView = 0;
  lowest = 1e30f;
  const DrawList::PlacedModel* last = nullptr;
  Variant* variant = nullptr;
  for (const DrawList::PlacedModel& placed : list.Models()) {
    if (placed.file.IsEmpty()) continue;
    if (!last || last->file != placed.file || last->style.hidden != placed.style.hidden) variant = &VariantOf(placed);
    if (!last || last->file != placed.file || last->style.clipFiles != placed.style.clipFiles)
      skeleton_ = assets::ShareSkeleton(placed.file, placed.style.clipFiles);
    last = &placed;
    assets::FindSamples(*skeleton_, list.PoseOf(placed), samples_);
    Add(placed, *variant, view, sun);
  }
  SortBatches();
}

void ModelBatches::DropReplacedModels() {
  droppedBatches.clear();
  droppedModels.clear();
  std::erase_if(variants_, [&](const auto& entry) {
    const assets::ModelData& model = *entry.second.levels[0].model;
    if (assets::IsCurrentModel(entry.first.first, model)) return false;
    for (const Batch& batch : entry.second.levels) droppedBatches.push_back(&batch);
    droppedModels.push_back(model.whole ? model.whole.get() : &model);
    return true;
  });
}

ModelBatches::Variant& ModelBatches::VariantOf(const DrawList::PlacedModel& placed) {
  const auto [entry, isNew] = variants_.try_emplace({placed.file, placed.style.hidden.Text()});
  for (int level = 0; isNew && level < kLevels; ++level) {
    Batch& batch = entry->second.levels[level];
    batch.model = level == 0 ? assets::ShareModel(placed.file) : entry->second.levels[0].model;
    batch.hidden = placed.style.hidden;
    batch.cell = LodCellSize(*batch.model, level);
  }
  return entry->second;
}

void ModelBatches::Add(const DrawList::PlacedModel& placed, Variant& variant, const Viewpoint& view,
                       const ShadowView& sun) {
  const assets::ModelData& model = *variant.levels[0].model;
  const ModelStyle style = model.isPlaceholder ? ModelStyle{} : placed.style;
  const float scale = model.isPlaceholder ? 1 : placed.scale;
  const Vec3 offset = placed.position - view.eye;
  if (!(scale > 0 && scale + LengthSquared(offset) < Viewpoint::kMaxSquaredDistance && style.color.a > 0)) return;
  lowest = std::min(lowest, placed.position.y + model.bounds.low.y * scale);

  const bool casts = sun.castsShadows && style.castsShadow && style.color.a > ShadowView::kMinCasterAlpha;
  bool seen = false;
  std::array<bool, 2> shadows{};
  const auto isVisibleOrCasts = [&](const Sphere& local) {
    const Vec3 center = offset + placed.rotation * (local.center * scale);
    seen = view.Sees(center, local.radius * scale);
    if (casts) shadows = sun.CascadesOf(center, local.radius * scale);
    return seen || shadows[0] || shadows[1];
  };
  Sphere sphere{model.bounds.Center(), model.bounds.Radius()};
  std::size_t firstBone = bones.size();
  if (firstBone + model.bones.size() > kMaxPosedBones) samples_.clear();
  if (samples_.empty()) {
    if (!isVisibleOrCasts(sphere) || (!variant.restBones && firstBone + model.bones.size() > kMaxBones)) return;
    if (!variant.restBones) AddBones(model);
    variant.restBones = firstBone = variant.restBones.value_or(firstBone);
  } else {
    // A pose that is held in place may lie on the other side of the origin.
    if (!isVisibleOrCasts({{0, 0, 0}, skeleton_->maxRadius + LargestRootMotion(samples_)})) return;
    sphere = AddBones(model);
    if (!isVisibleOrCasts(sphere)) {
      bones.resize(firstBone);
      return;
    }
  }

  // A visible model casts its shadow with the mesh that is drawn. Another mesh would put patches of shadow on it.
  const float nearest = view.Depth(offset + placed.rotation * (sphere.center * scale)) - sphere.radius * scale;
  const float allowed =
      seen ? maxCellPixels_ / view.PixelsPerMetre(nearest) : kShadowCellTexels * sun.cascades[shadows[0] ? 0 : 1].texel;
  int level = 0;
  while (level + 1 < kLevels && variant.levels[level + 1].cell * scale < allowed) ++level;
  Batch& batch = variant.levels[level];
  const Quat& rotation = placed.rotation;
  const ModelInstance instance{offset,
                               {rotation.x, rotation.y, rotation.z, rotation.w},
                               scale,
                               std::clamp(style.glow, 0.0f, 1.0f),
                               static_cast<float>(firstBone),
                               ToRgba(style.color),
                               ToRgba(style.flash)};
  if (seen) (instance.color.a < 255 ? batch.faded : batch.solid).push_back(instance);
  inView += seen ? 1 : 0;
  for (std::size_t i = 0; i < shadows.size(); ++i) {
    if (shadows[i]) batch.casters[i].push_back(instance);
  }
}

ModelBatches::Sphere ModelBatches::AddBones(const assets::ModelData& model) {
  assets::PoseNodes(model, samples_, nodeTransforms_);
  assets::Bounds bounds;
  for (const assets::Bone& bone : model.bones) {
    const assets::Affine& matrix = bones.emplace_back(nodeTransforms_[bone.node] * bone.inverseBind);
    if (bone.bounds.IsEmpty()) continue;
    const auto projected = [](Vec3 axis, float half) {
      return Vec3{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * half;
    };
    const Vec3 center = matrix.Apply(bone.bounds.Center()), half = (bone.bounds.high - bone.bounds.low) * 0.5f;
    const Vec3 extent = projected(matrix.x, half.x) + projected(matrix.y, half.y) + projected(matrix.z, half.z);
    bounds.Add(center - extent);
    bounds.Add(center + extent);
  }
  return {bounds.Center(), bounds.Radius()};
}

void ModelBatches::SortBatches() {
  const auto behind = [](const ModelInstance& a, const ModelInstance& b) {
    return LengthSquared(a.offset) > LengthSquared(b.offset);
  };
  const auto blends = [](const assets::ModelMaterial& material) {
    return material.alphaMode == assets::AlphaMode::Blend;
  };
  batches.clear();
  for (auto& entry : variants_) {
    for (Batch& batch : entry.second.levels) {
      if (batch.solid.empty() && batch.faded.empty() && batch.casters[0].empty() && batch.casters[1].empty()) continue;
      std::sort(batch.faded.begin(), batch.faded.end(), behind);
      if (std::any_of(batch.model->materials.begin(), batch.model->materials.end(), blends)) {
        std::sort(batch.solid.begin(), batch.solid.end(), behind);
      }
      batches.push_back(&batch);
    }
  }
  std::sort(batches.begin(), batches.end(),
            [](const Batch* a, const Batch* b) { return FarthestOf(*a) > FarthestOf(*b); });
}

}  // namespace butai::render
