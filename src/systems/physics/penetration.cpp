#include "penetration.hpp"

#include <algorithm>

#include "body_pairs.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "penetration.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;
using Proxies = Records<const BodyProxy* const*>;

// Pointers to the elements of an array that a row of ranks names.
struct EndsOfRow {
  const EndCircle* ends;
  const std::uint32_t* ranks;

  const EndCircle* operator[](std::size_t lane) const { return ends + ranks[lane]; }
};

// In a crowd that avoids itself, few bodies overlap. The rest are dropped without a look at their proxies.
HWY_INLINE void KeepOverlapping(const PhysicsScratch& scratch, const std::uint32_t* rows, PairBatch& batch) {
  const Words ownRanks = Load(rows + batch.first);
  const Quad own = LoadQuad(EndsOfRow{scratch.ends.data(), rows + batch.first}, 0);
  Mask overlaps = NoLanes();
  for (std::size_t row = batch.first + kLanes; row < batch.last; row += kLanes) {
    const Quad other = LoadQuad(EndsOfRow{scratch.ends.data(), rows + row}, 0);
    const Floats touching = own.c + other.c;
    const Mask isApart = LengthSquared(Vec2s{own.a - other.a, own.b - other.b}) >= touching * touching;
    overlaps = overlaps || (Load(rows + row) != ownRanks && !isApart);
  }
  batch.lanes = LanesOf(overlaps).bits;
  for (const std::size_t lane : LanesOf(overlaps)) {
    for (std::size_t at = batch.first + lane; at < batch.last; at += kLanes) PrefetchElement(&scratch.AtRank(rows[at]));
  }
}

// Two such bodies are pushed apart along the ground, each by its share of their mass.
HWY_INLINE Mask IsPlainAgent(Words flags) {
  constexpr std::uint32_t kWanted = BodyProxy::Round | BodyProxy::Grounded | BodyProxy::Driven;
  return (flags & (kWanted | BodyProxy::OnBody | BodyProxy::Kinematic | BodyProxy::Bounces |
                   BodyProxy::GivesNoImpulse)) == kWanted;
}

// What ResolveBody sums up, for plain agents.
class PushSums {
 public:
  HWY_INLINE PushSums(const BodyProxy* const* pointers, Mask isActive)
      : self_(pointers),
        isPlain_(isActive && ShortcutLanes() && IsPlainAgent(self_.Read(self_->flags))),
        correction_{0.0f, 0.0f},
        impulse_{0.0f, 0.0f},
        corrections_(0.0f),
        impulses_(0.0f) {}

  HWY_INLINE void Add(const Proxies& other, Mask isPair, bool hasMeshes, bool appliesImpulses) {
    const Words flags = other.Read(other->flags);
    const Floats touching = self_.Read(self_->radius) + other.Read(other->radius);
    const Floats straight = self_.Read(self_->halfHeight) + other.Read(other->halfHeight) - touching;
    const Vec3s offset = self_.Read(self_->target) - other.Read(other->target);
    const Floats apart = Max(0.0f, Abs(offset.y) - straight);
    const Floats across = LengthSquared(ToGround(offset));
    const Mask overlaps = isPair && (across + apart * apart < touching * touching || !HasAny(flags, BodyProxy::Round));
    const Floats distance = Sqrt(across);
    isPlain_ = isPlain_ && (!overlaps || (IsPlainAgent(flags) && distance > 1e-6f));
    if (hasMeshes) {
      // A wall may be between two that don't overlap yet.
      const Vec3s before = self_.Read(self_->position) - other.Read(other->position);
      const Floats apartBefore = Max(0.0f, Abs(before.y) - straight);
      const Floats depthBefore = Sqrt(touching * touching - apartBefore * apartBefore) - Length(ToGround(before));
      isPlain_ = isPlain_ && (!overlaps || depthBefore > kLinearSlop / 4);
    }

    const Floats depth = Sqrt(touching * touching - apart * apart) - distance;
    const Vec2s normal = ToGround(offset) / distance;
    const Floats total = self_.Read(self_->inverseMass) + other.Read(other->inverseMass);
    const Floats share = Select(total > 0.0f, self_.Read(self_->inverseMass) / total, 0.5f);
    const Mask corrects = overlaps && depth > kLinearSlop;
    correction_ = Select(corrects, correction_ + normal * ((depth - kLinearSlop / 2) * share), correction_);
    corrections_ = corrections_ + Select(corrects, 1.0f, 0.0f);
    if (!appliesImpulses) return;
    const Floats speed = Dot(ToGround(self_.Read(self_->nextVelocity) - other.Read(other->nextVelocity)), normal);
    const Mask approaches = overlaps && depth > 0.0f && speed < 0.0f;
    impulse_ = Select(approaches, impulse_ + normal * (-speed * share), impulse_);
    impulses_ = impulses_ + Select(approaches, 1.0f, 0.0f);
  }

  [[nodiscard]] HWY_INLINE Mask IsPlain() const { return isPlain_; }
  [[nodiscard]] HWY_INLINE Mask IsPushed() const { return isPlain_ && corrections_ + impulses_ > 0.0f; }
  [[nodiscard]] HWY_INLINE Vec2s Shift() const {
    return ClampLength(correction_ / Max(1.0f, corrections_ * 0.5f), kMaxCorrection * self_.Read(self_->radius));
  }
  [[nodiscard]] HWY_INLINE Vec2s SpeedChange() const { return impulse_ / Max(1.0f, impulses_); }

 private:
  Proxies self_;
  Mask isPlain_;
  Vec2s correction_;
  Vec2s impulse_;
  Floats corrections_;
  Floats impulses_;
};

void ResolveBatch(const World& world, PhysicsScratch& scratch, ChunkData& chunk, PairBatch& batch,
                  bool appliesImpulses) {
  const std::uint32_t* const rows = chunk.pairRows.data();
  const Mask isActive = MaskOf({batch.lanes});
  // The other lanes read a proxy that is in the cache anyway.
  const Words anyRank = rows[batch.first + *LaneSet{batch.lanes}];
  const auto findProxies = [&](std::size_t row, PerLane<const BodyProxy*>& pointers) HWY_ATTR {
    PerLane<std::uint32_t> ranks;
    Store(SelectWords(isActive, Load(rows + row), anyRank), ranks.data());
    for (std::size_t lane = 0; lane < kLanes; ++lane) pointers[lane] = &scratch.AtRank(ranks[lane]);
  };
  PerLane<const BodyProxy*> selves;
  findProxies(batch.first, selves);
  PushSums sums(selves.data(), isActive);
  for (std::size_t row = batch.first + kLanes; row < batch.last; row += kLanes) {
    const Mask isPair = sums.IsPlain() && Load(rows + row) != Load(rows + batch.first);
    if (!Any(isPair)) continue;
    PerLane<const BodyProxy*> others;
    findProxies(row, others);
    sums.Add(Proxies(others.data()), isPair, scratch.broadPhase.HasMeshes(), appliesImpulses);
  }

  LaneSet pushed = LanesOf(sums.IsPushed());
  const Vec2s shift = sums.Shift();
  const Vec2s speedChange = sums.SpeedChange();
  for (const std::size_t lane : pushed) {
    const BodyProxy& self = *selves[lane];
    chunk.resolved.push_back(
        {scratch.grid.IndexAt(rows[batch.first + lane]),
         {self.target + FromGround(LaneOf(shift, lane)), self.nextVelocity + FromGround(LaneOf(speedChange, lane))}});
  }
  for (const std::size_t lane : LanesOf(isActive && !sums.IsPlain())) {
    const std::uint32_t rank = rows[batch.first + lane];
    std::array<std::uint32_t, kMaxPairsPerBody> others;
    std::size_t count = 0;
    for (std::size_t at = batch.first + kLanes + lane; at < batch.last; at += kLanes) {
      if (rows[at] != rank) others[count++] = rows[at];
    }
    if (const auto motion =
            ResolveBody(world, scratch, chunk, scratch.AtRank(rank), std::span(others).first(count), appliesImpulses)) {
      chunk.resolved.push_back({scratch.grid.IndexAt(rank), *motion});
      pushed.Add(lane);
    }
  }
  batch.lanes = pushed.bits;
}

}  // namespace

void ResolveChunk(const World& world, PhysicsScratch& scratch, ChunkData& chunk, bool isFirstIteration) {
  if (isFirstIteration) {
    for (PairBatch& batch : chunk.pairBatches) KeepOverlapping(scratch, chunk.pairRows.data(), batch);
  }
  chunk.resolved.clear();
  for (PairBatch& batch : chunk.pairBatches) {
    if (batch.lanes != 0) ResolveBatch(world, scratch, chunk, batch, isFirstIteration);
  }
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(ResolveChunk);

void ResolvePenetration(Engine& engine, PhysicsScratch& scratch) {
  constexpr int kIterations = 3;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    engine.jobs.ForEachIndex(scratch.chunks.size(), [&](std::size_t index) {
      HWY_DYNAMIC_DISPATCH(ResolveChunk)(engine.world, scratch, scratch.chunks[index], iteration == 0);
    });
    if (std::ranges::all_of(scratch.chunks, [](const ChunkData& chunk) { return chunk.resolved.empty(); })) break;
    engine.jobs.ForEachIndex(scratch.chunks.size(), [&](std::size_t index) {
      for (const ResolvedMotion& resolved : scratch.chunks[index].resolved) {
        scratch.proxies[resolved.index].target = resolved.motion.target;
        scratch.proxies[resolved.index].nextVelocity = resolved.motion.velocity;
      }
    });
  }
  for (const ChunkData& chunk : scratch.chunks) {
    for (const Landing& landing : chunk.landings) scratch.proxies[landing.index].groundBody = landing.groundBody;
  }
}

}  // namespace butai::detail
#endif
