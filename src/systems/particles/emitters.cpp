// What a stage remembers of its bursts and emitters.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "particle_drawing.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

// The one object of a scene that draws particles which have no emitter, or none any more.
class LooseParticles : public GameObject {
 public:
  struct Source {
    ParticleStyle style;
    std::vector<detail::EmitterSample> samples;
    std::uint64_t seed;
  };

  static void Add(Stage& stage, Source source) {
    struct Instance {
      Handle<LooseParticles> object;
    };
    if (detail::Access::EngineOf(stage).world.nextScene) return;  // No frame would show them.
    Handle<LooseParticles>& instance = stage.GetData<Instance>().object;
    if (stage.Find(instance) == nullptr) instance = stage.AddGameObject<LooseParticles>();
    stage.Get(instance).sources_.push_back(std::move(source));
  }

  void OnUpdate(float dt) override {
    const double earliestDrawn = GetStage().Time() - dt;
    std::erase_if(sources_, [&](const Source& source) {
      return source.samples.back().time + source.style.life <= earliestDrawn;
    });
  }
  void OnDraw(DrawList& list) const override {
    for (const Source& source : sources_) {
      detail::DrawParticles(list, source.style, source.samples, GetStage().DrawnTime(), source.seed);
    }
  }

 private:
  std::vector<Source> sources_;
};

bool IsSamePlace(const detail::EmitterSample& a, const detail::EmitterSample& b) {
  return a.position == b.position && a.direction == b.direction;
}

// Whether the last sample follows from the one before it and `next`, as for a steady source that stands still.
bool IsLastSampleRedundant(const std::vector<detail::EmitterSample>& samples, const detail::EmitterSample& next) {
  if (samples.size() < 2) return false;
  const detail::EmitterSample& before = samples[samples.size() - 2];
  const detail::EmitterSample& last = samples.back();
  if (!IsSamePlace(before, last) || !IsSamePlace(last, next)) return false;
  const double part = (last.time - before.time) / (next.time - before.time);
  return std::abs(before.emitted + (next.emitted - before.emitted) * part - last.emitted) < 1e-6;
}

bool HasTeleported(const detail::World& world, detail::Slot slot) {
  const detail::ObjectRecord& record = world.records[slot];
  return record.isNew || (record.parent != detail::kNoSlot && HasTeleported(world, record.parent));
}

}  // namespace

void AddBurst(Stage& stage, const ParticleStyle& style, Vec3 position) {
  struct BurstCount {
    std::uint64_t value = 0;
  };
  detail::CheckParticleStyle(style);
  if (!IsFinite(position)) ReportMisuse("AddBurst was given a position that is not finite. Look for a division by 0.");
  const detail::EmitterSample before{stage.Time(), 0, position, style.direction};
  const detail::EmitterSample after{stage.Time(), static_cast<double>(style.count), position, style.direction};
  LooseParticles::Add(stage, {style, {before, after}, --stage.GetData<BurstCount>().value});
}

void Emitter::OnLateUpdate(float /*dt*/) {
  const detail::World& world = detail::Access::EngineOf(*this).world;
  const double ticks = world.GameTicks() - world.previousGameTicks;
  if (ticks <= 0) return;
  detail::CheckParticleStyle(style);
  const Transform place = world.WorldTransform(detail::Access::SlotOf(*this));
  const double began = world.previousGameTicks / world.ticksPerSecond;
  detail::EmitterSample sample{began, samples_.empty() ? 0 : samples_.back().emitted, place.Apply(offset),
                               place.rotation * style.direction};
  // No particles are emitted along a teleport, or for a time when it was disabled.
  if (samples_.empty() || samples_.back().time < began || HasTeleported(world, detail::Access::SlotOf(*this))) {
    samples_.push_back(sample);
  }
  sample.time = GetStage().Time();
  sample.emitted += double{style.rate} * ticks / world.ticksPerSecond;
  if (IsLastSampleRedundant(samples_, sample)) samples_.pop_back();
  samples_.push_back(sample);

  const auto firstLiving = std::find_if(samples_.begin() + 1, samples_.end(), [&](const detail::EmitterSample& kept) {
    return kept.time > began - style.life;
  });
  samples_.erase(samples_.begin(), firstLiving - 1);
}

void Emitter::OnDestroy() {
  bool isShown = visible;
  // Through the records, since handles no longer find a parent that is destroyed too.
  const detail::World& world = detail::Access::EngineOf(*this).world;
  for (detail::Slot at = detail::Access::SlotOf(*this); at != detail::kNoSlot; at = world.records[at].parent) {
    isShown = isShown && world.records[at].visible;
  }
  if (isShown && !samples_.empty()) LooseParticles::Add(GetStage(), {style, std::move(samples_), Owner().Id()});
}

void Emitter::OnDraw(DrawList& list) const {
  detail::DrawParticles(list, style, samples_, GetStage().DrawnTime(), Owner().Id());
}

}  // namespace butai
