#include "model_batches.hpp"

#include <algorithm>

#include "assets/library.hpp"

namespace butai::render {
namespace {

float CellAt(const assets::ModelData& model, int level) {
  return level == 0 ? 0 : 2 * model.bounds.Radius() / static_cast<float>(256 >> level);
}

float FarthestOf(const ModelBatches::Batch& batch) {
  const auto first = [](const std::vector<ModelInstance>& all) {
    return all.empty() ? 0 : LengthSquared(all[0].offset);
  };
  return std::max(first(batch.solid), first(batch.faded));
}

}  // namespace

void ModelBatches::Build(const DrawList& list, const Viewpoint& view, const SunView& sun) {
  for (auto& entry : looks_) {
    entry.second.restBones.reset();
    for (Batch& batch : entry.second.levels) {
      for (auto* instances : {&batch.solid, &batch.faded, &batch.casters[0], &batch.casters[1]}) instances->clear();
    }
  }
  bones.clear();
  inView = 0;
  lowest = 1e30f;
  const DrawList::PlacedModel* last = nullptr;
  Look* look = nullptr;
  for (const DrawList::PlacedModel& placed : list.Models()) {
    if (placed.file.IsEmpty()) continue;
    if (!last || last->file != placed.file || last->style.hidden != placed.style.hidden) look = &LookOf(placed);
    last = &placed;
    assets::FindSamples(*look->levels[0].model, list.PoseOf(placed), samples_);
    Add(placed, *look, view, sun);
  }
  Collect();
}

ModelBatches::Look& ModelBatches::LookOf(const DrawList::PlacedModel& placed) {
  const auto [entry, isNew] = looks_.try_emplace({placed.file, placed.style.hidden.Text()});
  for (int level = 0; isNew && level < kLevels; ++level) {
    Batch& batch = entry->second.levels[level];
    batch.model = &assets::GetModel(placed.file);
    batch.hidden = placed.style.hidden;
    batch.cell = CellAt(*batch.model, level);
  }
  return entry->second;
}

void ModelBatches::Add(const DrawList::PlacedModel& placed, Look& look, const Viewpoint& view, const SunView& sun) {
  const assets::ModelData& model = *look.levels[0].model;
  const ModelStyle style = model.isPlaceholder ? ModelStyle{} : placed.style;
  const float scale = model.isPlaceholder ? 1 : placed.scale;
  const Vec3 offset = placed.position - view.eye;
  if (!(scale > 0 && scale + LengthSquared(offset) < 1e18f && style.color.a > 0)) return;
  lowest = std::min(lowest, placed.position.y + model.bounds.low.y * scale);

  const bool casts = sun.castsShadows && style.castsShadow && style.color.a > 0.5f;
  bool seen = false;
  std::array<bool, 2> shadows{};
  const auto matters = [&](const Sphere& local) {
    const Vec3 center = offset + placed.rotation * (local.center * scale);
    seen = view.Sees(center, local.radius * scale);
    if (casts) shadows = sun.CascadesOf(center, local.radius * scale);
    return seen || shadows[0] || shadows[1];
  };
  Sphere sphere{model.bounds.Center(), model.bounds.Radius()};
  std::size_t firstBone = bones.size();
  if (firstBone + model.bones.size() > kMostBones * 3 / 4) samples_.clear();
  if (samples_.empty()) {
    if (!matters(sphere) || (!look.restBones && firstBone + model.bones.size() > kMostBones)) return;
    if (!look.restBones) AddBones(model);
    look.restBones = firstBone = look.restBones.value_or(firstBone);
  } else {
    if (!matters({{0, 0, 0}, model.reach})) return;
    sphere = AddBones(model);
    if (!matters(sphere)) {
      bones.resize(firstBone);
      return;
    }
  }

  // One in view casts its shadow with the mesh that shows, or it would shade itself in patches.
  const float nearest = view.Depth(offset + placed.rotation * (sphere.center * scale)) - sphere.radius * scale;
  const float allowed = seen ? tolerance_ / view.PixelsPerMetre(nearest) : 2 * sun.cascades[shadows[0] ? 0 : 1].texel;
  int level = 0;
  while (level + 1 < kLevels && look.levels[level + 1].cell * scale < allowed) ++level;
  Batch& batch = look.levels[level];
  const Quat& turn = placed.rotation;
  const ModelInstance instance{offset,
                               {turn.x, turn.y, turn.z, turn.w},
                               scale,
                               std::clamp(style.glow, 0.0f, 1.0f),
                               static_cast<float>(firstBone),
                               ToRgba(style.color)};
  if (seen) (instance.color.a < 255 ? batch.faded : batch.solid).push_back(instance);
  inView += seen ? 1 : 0;
  for (std::size_t i = 0; i < shadows.size(); ++i) {
    if (shadows[i]) batch.casters[i].push_back(instance);
  }
}

ModelBatches::Sphere ModelBatches::AddBones(const assets::ModelData& model) {
  assets::PoseNodes(model, samples_, places_);
  assets::Bounds bounds;
  for (const assets::Bone& bone : model.bones) {
    const assets::Affine& matrix = bones.emplace_back(places_[bone.node] * bone.inverseBind);
    if (bone.bounds.IsEmpty()) continue;
    const auto reach = [](Vec3 axis, float half) {
      return Vec3{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * half;
    };
    const Vec3 center = matrix.Apply(bone.bounds.Center()), half = (bone.bounds.high - bone.bounds.low) * 0.5f;
    const Vec3 extent = reach(matrix.x, half.x) + reach(matrix.y, half.y) + reach(matrix.z, half.z);
    bounds.Add(center - extent);
    bounds.Add(center + extent);
  }
  return {bounds.Center(), bounds.Radius()};
}

void ModelBatches::Collect() {
  const auto behind = [](const ModelInstance& a, const ModelInstance& b) {
    return LengthSquared(a.offset) > LengthSquared(b.offset);
  };
  const auto blends = [](const assets::Surface& surface) { return surface.alphaMode == assets::AlphaMode::Blend; };
  batches.clear();
  for (auto& entry : looks_) {
    for (Batch& batch : entry.second.levels) {
      if (batch.solid.empty() && batch.faded.empty() && batch.casters[0].empty() && batch.casters[1].empty()) continue;
      std::sort(batch.faded.begin(), batch.faded.end(), behind);
      if (std::any_of(batch.model->surfaces.begin(), batch.model->surfaces.end(), blends)) {
        std::sort(batch.solid.begin(), batch.solid.end(), behind);
      }
      batches.push_back(&batch);
    }
  }
  std::sort(batches.begin(), batches.end(),
            [](const Batch* a, const Batch* b) { return FarthestOf(*a) > FarthestOf(*b); });
}

}  // namespace butai::render
