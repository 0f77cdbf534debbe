// What a stage remembers of its bursts and emitters.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "stage/engine.hpp"
#include "stage/particles/flight.hpp"

namespace butai {
namespace {

// The one object of a scene that draws particles which have no emitter, or none any more.
class LooseParticles : public GameObject {
 public:
  struct Source {
    ParticleStyle style;
    std::vector<detail::SourceMark> marks;
    std::uint64_t seed;
  };

  static void Adopt(Stage& stage, Source source) {
    struct Keeper {
      Handle<LooseParticles> object;
    };
    if (detail::Access::EngineOf(stage).world.nextScene) return;  // No frame would show them.
    Handle<LooseParticles>& keeper = stage.GetData<Keeper>().object;
    if (stage.Find(keeper) == nullptr) keeper = stage.AddGameObject<LooseParticles>();
    stage.Get(keeper).sources_.push_back(std::move(source));
  }

  void OnUpdate(float dt) override {
    const double earliestDrawn = GetStage().Time() - dt;
    std::erase_if(sources_,
                  [&](const Source& source) { return source.marks.back().time + source.style.life <= earliestDrawn; });
  }
  void OnDraw(DrawList& list) const override {
    for (const Source& source : sources_) {
      detail::DrawParticles(list, source.style, source.marks, GetStage().DrawnTime(), source.seed);
    }
  }

 private:
  std::vector<Source> sources_;
};

bool IsSamePlace(const detail::SourceMark& a, const detail::SourceMark& b) {
  return a.position == b.position && a.direction == b.direction;
}

// Whether the last mark says nothing that the one before it and `next` don't, as for a steady source that stands still.
bool IsLastMarkNeedless(const std::vector<detail::SourceMark>& marks, const detail::SourceMark& next) {
  if (marks.size() < 2) return false;
  const detail::SourceMark& before = marks[marks.size() - 2];
  const detail::SourceMark& last = marks.back();
  if (!IsSamePlace(before, last) || !IsSamePlace(last, next)) return false;
  const double part = (last.time - before.time) / (next.time - before.time);
  return std::abs(before.emitted + (next.emitted - before.emitted) * part - last.emitted) < 1e-6;
}

bool HasJumped(const detail::World& world, detail::Slot slot) {
  const detail::Record& record = world.records[slot];
  return record.isNew || (record.parent != detail::kNoSlot && HasJumped(world, record.parent));
}

}  // namespace

void AddBurst(Stage& stage, const ParticleStyle& style, Vec3 position) {
  struct BurstCount {
    std::uint64_t value = 0;
  };
  detail::CheckParticleStyle(style);
  if (!IsFinite(position)) ReportMisuse("AddBurst was given a position that is not finite. Look for a division by 0.");
  const detail::SourceMark before{stage.Time(), 0, position, style.direction};
  const detail::SourceMark after{stage.Time(), static_cast<double>(style.count), position, style.direction};
  LooseParticles::Adopt(stage, {style, {before, after}, --stage.GetData<BurstCount>().value});
}

void Emitter::OnLateUpdate(float /*dt*/) {
  const detail::World& world = detail::Access::EngineOf(*this).world;
  if (world.gameTick == world.earlierGameTick) return;
  detail::CheckParticleStyle(style);
  const Transform place = world.WorldTransform(detail::Access::SlotOf(*this));
  const double began = static_cast<double>(world.earlierGameTick) / world.ticksPerSecond;
  detail::SourceMark mark{began, marks_.empty() ? 0 : marks_.back().emitted, place.Apply(offset),
                          place.rotation * style.direction};
  // No particles are strewn along a teleport, or over a time when it was switched off.
  if (marks_.empty() || marks_.back().time < began || HasJumped(world, detail::Access::SlotOf(*this))) {
    marks_.push_back(mark);
  }
  mark.time = GetStage().Time();
  mark.emitted += double{style.rate} / world.ticksPerSecond;
  if (IsLastMarkNeedless(marks_, mark)) marks_.pop_back();
  marks_.push_back(mark);

  const auto firstLiving = std::find_if(marks_.begin() + 1, marks_.end(),
                                        [&](const detail::SourceMark& kept) { return kept.time > began - style.life; });
  marks_.erase(marks_.begin(), firstLiving - 1);
}

void Emitter::OnDestroy() {
  const bool isShown = visible && Owner().IsVisible();
  if (isShown && !marks_.empty()) LooseParticles::Adopt(GetStage(), {style, std::move(marks_), Owner().Id()});
}

void Emitter::OnDraw(DrawList& list) const {
  detail::DrawParticles(list, style, marks_, GetStage().DrawnTime(), Owner().Id());
}

}  // namespace butai
