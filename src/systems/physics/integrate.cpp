#include "integrate.hpp"

#include <algorithm>
#include <limits>

#include "shaped_neighbours.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrate.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

constexpr std::size_t kUsualPairRows = 6;
constexpr std::uint32_t kLanes32 = kLanes;
constexpr std::uint32_t kChunkSize = platform::JobSystem::kChunkSize;

HWY_INLINE Words CellOf(Floats offset, const BodyGrid::Cells& cells) {
  return ToWords(Min(Max(0.0f, offset * cells.cellsPerMetre), static_cast<float>(BodyGrid::kLastCell)));
}

// One search gives both the pairs for collision and the neighbours for the motor. It writes only to the bodies of its
// own chunk of ranks, and to nothing that their neighbours read, so any thread may run it.
class ChunkIntegrator {
 public:
  ChunkIntegrator(const World& world, PhysicsScratch& scratch, Motor* motor, std::uint32_t first, std::uint32_t last)
      : world_(world),
        scratch_(scratch),
        grid_(scratch.grid),
        chunk_(scratch.chunks[first / kChunkSize]),
        motor_(motor),
        first_(first),
        count_(last - first) {}

  void Run() {
    chunk_.pairBatches.reserve(kChunkSize / kLanes);
    FindNearBodies();
    // A batch takes as long as its longest list, so bodies with as many neighbours go together.
    std::array<std::uint32_t, kMaxNearBodies + 2> next{};
    for (std::uint32_t place = 0; place < count_; ++place) ++next[nearCounts_[place] + 1];
    for (std::size_t length = 1; length < next.size(); ++length) next[length] += next[length - 1];
    std::array<std::uint32_t, kChunkSize> places;
    std::array<Slot, kChunkSize> slots;
    for (std::uint32_t place = 0; place < count_; ++place) {
      const std::uint32_t at = next[nearCounts_[place]]++;
      places[at] = place;
      slots[at] = slots_[place];
    }

    constexpr std::size_t kAhead = 2 * simd::kMaxLanes;
    const auto slotsFrom = [&](std::size_t at, std::size_t count) {
      const std::span<const Slot> rest = std::span(slots).first(count_).subspan(std::min<std::size_t>(at, count_));
      return rest.first(std::min(count, rest.size()));
    };
    if (motor_ != nullptr) motor_->Prefetch(slotsFrom(0, kAhead));
    for (std::size_t at = 0; at < count_; at += kLanes) {
      if (motor_ != nullptr) motor_->Prefetch(slotsFrom(at + kAhead, kLanes));
      IntegrateBatch(std::span(places).subspan(at, std::min<std::size_t>(kLanes, count_ - at)));
    }
  }

 private:
  struct SphereArrays {
    const float *x, *y, *z, *radius;
  };

  // What stays the same for all the rows of a batch.
  struct Selves {
    Quad sphere;
    Quad shape;
    Words ranks;
    Words nearCounts;
  };

  // Adds the other spheres of one vector, from rank `first` on, whose surface is within `reach` of the centre of the
  // one at `rank`. Here the lanes hold the candidates: a body has only a few, and they lie side by side.
  HWY_INLINE static std::uint32_t AddNear(const SphereArrays& spheres, std::uint32_t rank, float reach,
                                          std::uint32_t first, std::uint32_t candidates, std::uint32_t* found) {
    const Vec3s offset = Vec3s{Load(spheres.x + first), Load(spheres.y + first), Load(spheres.z + first)} -
                         Vec3s{spheres.x[rank], spheres.y[rank], spheres.z[rank]};
    const Floats limit = Load(spheres.radius + first) + reach;
    const LaneSet nearby{LanesOf(LengthSquared(offset) < limit * limit).bits & candidates};
    Store(PackedNumbersOf(nearby) + first, found);
    return nearby.Count();
  }

  HWY_INLINE void PrefetchProxies(std::uint32_t most) {
    for (; most > 0 && nextPrefetched_ < lastPrefetched_; --most) PrefetchElement(&scratch_.AtRank(nextPrefetched_++));
  }

  // For any body. However many are near it, the work is bounded.
  BUTAI_NEVER_INLINE HWY_FLATTEN void FindNear(const SphereArrays& spheres, std::uint32_t place, float reach) {
    constexpr std::uint32_t kMaxRunLength = 96;
    const std::uint32_t rank = first_ + place;
    const Vec2 center{spheres.x[rank], spheres.z[rank]};
    std::uint32_t* const found = lists_[place] = longLists_[place].data();
    std::uint32_t count = 0;
    grid_.ForEachRun(center - reach, center + reach, [&](std::uint32_t first, std::uint32_t last) HWY_ATTR {
      // In a dense pile each body tests only the part of the run round its own rank, so every body is still tested by
      // some.
      if (last - first > kMaxRunLength && !grid_.IsLarge(spheres.radius[rank])) {
        first = std::clamp(rank, first + kMaxRunLength / 2, last - kMaxRunLength / 2) - kMaxRunLength / 2;
        last = first + kMaxRunLength;
      }
      for (; first < last; first += kLanes) {
        const std::uint32_t all = (1U << std::min<std::uint32_t>(last - first, kLanes)) - 1;
        const std::uint32_t own = rank - first < kLanes ? 1U << (rank - first) : 0;
        count = std::min(count + AddNear(spheres, rank, reach, first, all & ~own, found + count), kMaxNearBodies);
      }
    });
    nearCounts_[place] = count;
  }

  // The same for the usual bodies of a batch, whose cells are a few short runs. Taking the runs row by row, for all
  // those bodies, leaves no branch to mispredict. Returns the bodies that it has dealt with.
  HWY_INLINE Mask FindNearTogether(const SphereArrays& spheres, std::uint32_t firstPlace, Floats reach, Mask isUsual) {
    constexpr std::uint32_t kMaxRows = 4;
    constexpr std::uint32_t kMaxRunLength = 32;
    const std::uint32_t firstRank = first_ + firstPlace;
    const Vec2s center{Load(spheres.x + firstRank), Load(spheres.z + firstRank)};
    const BodyGrid::Cells cells = grid_.GetCells();
    const Words left = CellOf(center.x - reach - cells.commonRadius - cells.corner.x, cells);
    const Words top = CellOf(center.y - reach - cells.commonRadius - cells.corner.y, cells);
    const Words columns = CellOf(center.x + reach + cells.commonRadius - cells.corner.x, cells) - left + 1U;
    const Words rows = CellOf(center.y + reach + cells.commonRadius - cells.corner.y, cells) - top + 1U;
    const Words firstBucket = (top * cells.stride + left) & (cells.buckets - 1);
    isUsual = isUsual && IsBelow(rows, kMaxRows + 1) && IsBelow(columns, cells.stride + 1) &&
              IsBelow(firstBucket + columns, cells.buckets - (kMaxRows - 1) * cells.stride);
    grid_.PrefetchBuckets(LaneOf(firstBucket, 0));

    PerLane<float> reaches;
    PerLane<std::uint32_t> counts{};
    Store(reach, reaches.data());
    const auto testRuns = [&](Words first, Words last) HWY_ATTR {
      for (; Any(IsBelow(first, last)); first = SelectWords(IsBelow(first + kLanes32, last), first + kLanes32, last)) {
        PerLane<std::uint32_t> firsts;
        PerLane<std::uint32_t> candidates;
        const Words own = CountUpFrom(firstRank) - first;
        Store(first, firsts.data());
        Store((BitAt(last - first) - 1U) & ~BitAt(own), candidates.data());
        PrefetchProxies((kLanes + 1) / 2);
        HWY_UNROLL(8)
        for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
          std::uint32_t* const found = &shortLists_[firstPlace + lane][std::min(counts[lane], kMaxNeighbours)];
          counts[lane] += AddNear(spheres, firstRank + lane, reaches[lane], firsts[lane], candidates[lane], found);
        }
      }
    };
    Words bucket = WordIf(isUsual, firstBucket);
    for (std::uint32_t row = 0; Any(isUsual && IsBelow(row, rows)); ++row, bucket = bucket + cells.stride) {
      const Words first = Gather(cells.starts, bucket);
      const Words last = Gather(cells.starts, bucket + WordIf(isUsual && IsBelow(row, rows), columns));
      isUsual = isUsual && IsBelow(last - first, kMaxRunLength + 1);
      testRuns(first, SelectWords(isUsual, last, first));
    }
    testRuns(cells.starts[cells.buckets], grid_.size());
    std::copy_n(counts.begin(), kLanes, &nearCounts_[firstPlace]);
    for (std::uint32_t place = firstPlace; place < firstPlace + kLanes; ++place)
      lists_[place] = shortLists_[place].data();
    return isUsual && IsBelow(Load(counts.data()), kMaxNeighbours);
  }

  BUTAI_NEVER_INLINE HWY_FLATTEN void FindNearBodies() {
    const BodyGrid::Spheres& all = grid_.GetSpheres();
    const SphereArrays spheres{all.x.data(), all.y.data(), all.z.data(), all.radius.data()};
    const std::uint32_t lastRank = grid_.size() - 1;
    // Neighbours read a proxy from the row before its own. The ranges of two chunks in a row meet.
    const auto ahead = [&](std::uint32_t rank) {
      return rank > lastRank
                 ? rank
                 : std::min<std::uint32_t>(rank + grid_.RanksToNextRow(rank) + 8 * simd::kMaxLanes, lastRank);
    };
    nextPrefetched_ = ahead(first_);
    const std::uint32_t firstPrefetched = nextPrefetched_;
    const std::uint32_t prefetched =
        std::clamp(ahead(first_ + count_), firstPrefetched, firstPrefetched + 2 * kChunkSize) - firstPrefetched;
    const float closing = scratch_.closingDistance;
    for (std::uint32_t place = 0; place < count_; place += kLanes) {
      const std::uint32_t rank = first_ + place;
      PerLane<const BodyProxy*> pointers;
      for (std::uint32_t lane = 0; lane < kLanes; ++lane)
        pointers[lane] = &scratch_.AtRank(std::min(rank + lane, lastRank));
      const Records proxies(pointers.data());
      const Floats margin =
          Max(Max(closing, proxies.Read(proxies->lookAhead)), kMinLookAhead * proxies.Read(proxies->radius));
      const Floats reach = Load(spheres.radius + rank) + margin;
      const Mask searches = HasAny(proxies.Read(proxies->flags), BodyProxy::Solid) &&
                            FirstLanes(std::min<std::size_t>(kLanes, count_ - place));
      Store(proxies.Read(proxies->slot), &slots_[place]);
      lastPrefetched_ = firstPrefetched + prefetched * std::min(place + kLanes32, count_) / count_;
      grid_.PrefetchSpheres(std::min(lastPrefetched_ + 8 * kLanes32, lastRank));

      const Mask isDone = FindNearTogether(spheres, place, reach, searches && ShortcutLanes());
      PrefetchProxies(kLanes);
      Store(WordIf(isDone, Load(&nearCounts_[place])), &nearCounts_[place]);
      for (const std::size_t lane : LanesOf(searches && !isDone)) {
        const auto own = static_cast<std::uint32_t>(place + lane);
        FindNear(spheres, own, LaneOf(reach, lane));
        // In a dense crowd it looks again and less far, so that those it leaves out are the farthest.
        if (nearCounts_[own] >= kMaxNeighbours) FindNear(spheres, own, spheres.radius[first_ + own] + closing);
      }
    }
  }

  // Fills in one row of the batch, and adds the pairs that may collide.
  HWY_INLINE void AddRow(const Selves& selves, Words nearRanks, std::uint32_t position, Words& blockers, Words& pairs) {
    const Mask isNear = IsBelow(position, selves.nearCounts);
    const Words ranks = SelectWords(isNear, nearRanks, selves.ranks);
    NeighbourRow& row = batch_.rows[batch_.rowCount];
    PerLane<std::uint32_t> rankOfLane;
    Store(ranks, rankOfLane.data());
    for (std::size_t lane = 0; lane < kLanes; ++lane) row.bodies[lane] = &scratch_.AtRank(rankOfLane[lane]);

    const auto [x, y, z, radius] = LoadQuad(row.bodies.data(), offsetof(BodyProxy, position));
    const auto [halfHeight, layer, meets, flagBits] = LoadQuad(row.bodies.data(), offsetof(BodyProxy, halfHeight));
    const auto [ownX, ownY, ownZ, ownRadius] = selves.sphere;
    const auto [ownHalfHeight, ownLayer, ownMeets, ownFlagBits] = selves.shape;
    const Words flags = BitsOf(flagBits);
    const Words ownFlags = BitsOf(ownFlagBits);
    const Mask blocks = isNear && HasAny(BitsOf(ownLayer), BitsOf(meets)) && HasAny(BitsOf(ownMeets), BitsOf(layer)) &&
                        HasAny(flags, BodyProxy::Solid) && IsBelow(blockers, kMaxNeighbours);
    blockers = blockers + WordIf(blocks, 1U);
    const Vec2s offset{x - ownX, z - ownZ};
    const Floats distance = Length(offset);

    const Mask mayTouch =
        distance < ownRadius + radius + scratch_.closingDistance || !HasAll(flags & ownFlags, BodyProxy::Round);
    const Mask isPair = blocks && mayTouch && IsBelow(pairs, kMaxPairsPerBody);
    pairs = pairs + WordIf(isPair, 1U);
    Store(SelectWords(isPair, ranks, selves.ranks), &chunk_.pairRows[pairRowsEnd_]);
    pairRowsEnd_ += Any(isPair) ? kLanes32 : 0;

    const Mask isNeighbour = blocks && Abs(y - ownY) < ownHalfHeight + halfHeight && distance > 1e-6f;
    Store(offset.x, row.offsetX.data());
    Store(offset.y, row.offsetZ.data());
    Store(Select(isNeighbour, distance, 0.0f), row.distance.data());
    Store(radius, row.radius.data());
    Store(flags, row.flags.data());
    ++batch_.rowCount;
    const Mask isShaped =
        isNeighbour && HasAny(ownFlags, BodyProxy::Driven) && !HasAny(flags, BodyProxy::Round | BodyProxy::Driven);
    for (const std::size_t lane : LanesOf(isShaped)) FitNeighbourToShape(world_, *batch_.bodies[lane], row, lane);
  }

  // The last of `places` has the most bodies near it.
  void IntegrateBatch(std::span<const std::uint32_t> places) {
    PerLane<std::uint32_t> placeOfLane;
    PerLane<std::uint32_t> nearCounts;
    PerLane<const std::uint32_t*> lists;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const bool isSpare = lane >= places.size();
      const std::uint32_t place = placeOfLane[lane] = places[isSpare ? 0 : lane];
      batch_.bodies[lane] = isSpare ? &spare_ : &scratch_.AtRank(first_ + place);
      nearCounts[lane] = isSpare ? 0 : nearCounts_[place];
      lists[lane] = lists_[place];
    }
    BodyProxy* const* const bodies = batch_.bodies.data();
    const Selves selves{LoadQuad(bodies, offsetof(BodyProxy, position)),
                        LoadQuad(bodies, offsetof(BodyProxy, halfHeight)), Load(placeOfLane.data()) + first_,
                        Load(nearCounts.data())};

    const std::uint32_t rows = nearCounts_[places.back()];
    const std::uint32_t firstPairRow = pairRowsEnd_;
    // Ample, so that a crowd that gets denser seldom allocates.
    if (const std::size_t end = firstPairRow + (rows + 1) * kLanes; end > chunk_.pairRows.size())
      chunk_.pairRows.resize(std::max<std::size_t>(2 * end, kUsualPairRows * kChunkSize));
    Store(selves.ranks, &chunk_.pairRows[std::exchange(pairRowsEnd_, pairRowsEnd_ + kLanes32)]);
    batch_.rowCount = 0;
    Words blockers = 0U;
    Words pairs = 0U;
    std::array<Floats, 4> nearRanks;
    for (std::uint32_t position = 0; position < rows; ++position) {
      if (position % 4 == 0) {
        const Quad next = LoadQuad(lists.data(), position * sizeof(std::uint32_t));
        nearRanks = {next.a, next.b, next.c, next.d};
      }
      AddRow(selves, BitsOf(nearRanks[position % 4]), position, blockers, pairs);
    }
    if (const LaneSet paired = LanesOf(pairs != 0U); paired.bits != 0) {
      chunk_.pairBatches.push_back({firstPairRow, pairRowsEnd_, paired.bits});
    } else {
      pairRowsEnd_ = firstPairRow;
    }

    const Quad velocityAndHeading = LoadQuad(bodies, offsetof(BodyProxy, velocity));
    Store(velocityAndHeading.a, batch_.velocityX.data());
    Store(velocityAndHeading.b, batch_.velocityZ.data());
    if (Any(HasAny(BitsOf(selves.shape.d), BodyProxy::Driven))) motor_->ChooseVelocities(batch_);
    SetMotions(selves, places);
  }

  HWY_INLINE void SetMotions(const Selves& selves, std::span<const std::uint32_t> places) {
    BodyProxy* const* const bodies = batch_.bodies.data();
    const Vec2s velocity{Load(batch_.velocityX.data()), Load(batch_.velocityZ.data())};
    const Vec2s step = velocity * dt_;
    const auto [x, y, z, radius] = selves.sphere;
    const Quad target = LoadQuad(bodies, offsetof(BodyProxy, target));
    const Quad next = LoadQuad(bodies, offsetof(BodyProxy, nextVelocity));
    const Floats rise = target.b;
    StoreQuad({x + step.x, y + rise, z + step.y, target.d}, bodies, offsetof(BodyProxy, target));
    StoreQuad({velocity.x, next.b, velocity.y, next.d}, bodies, offsetof(BodyProxy, nextVelocity));

    const Words flags = BitsOf(selves.shape.d);
    EndCircle spareEnd;
    PerLane<EndCircle*> ends;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      ends[lane] = lane < places.size() ? &scratch_.ends[first_ + places[lane]] : &spareEnd;
    const Floats endRadius = Select(HasAny(flags, BodyProxy::Round), radius, std::numeric_limits<float>::infinity());
    StoreQuad({x + step.x, z + step.y, endRadius, 0.0f}, ends.data(), 0);

    const Floats maxDiscreteStep = kMaxDiscreteStep * LoadQuad(bodies, offsetof(BodyProxy, wallNormal)).c;
    const Mask isSolid = HasAny(flags, BodyProxy::Solid);
    const Mask isFast = step.x * step.x + rise * rise + step.y * step.y > maxDiscreteStep * maxDiscreteStep;
    for (const std::size_t lane : LanesOf(isSolid && isFast)) chunk_.fast.push_back(first_ + places[lane]);
  }

  const World& world_;
  PhysicsScratch& scratch_;
  const BodyGrid& grid_;
  ChunkData& chunk_;
  Motor* motor_;
  std::uint32_t first_;
  std::uint32_t count_;
  float dt_ = world_.StepLength();

  BodyProxy spare_{};
  BodyBatch batch_;
  std::array<Slot, kChunkSize> slots_;
  std::uint32_t pairRowsEnd_ = 0;
  std::uint32_t nextPrefetched_ = 0;  // Ranks.
  std::uint32_t lastPrefetched_ = 0;
  // The ranks near each body of the chunk. The usual lists are short, so that they all fit in the processor's first
  // cache. Each has room for a whole vector more, and lanes may read past their own list but don't use what they find.
  std::array<std::uint32_t, kChunkSize> nearCounts_;
  std::array<std::uint32_t*, kChunkSize> lists_;
  std::array<std::array<std::uint32_t, kMaxNeighbours + simd::kMaxLanes + 4>, kChunkSize + 1> shortLists_;
  std::array<std::array<std::uint32_t, kMaxNearBodies + simd::kMaxLanes>, kChunkSize> longLists_;
};

}  // namespace

void IntegrateChunk(const World& world, PhysicsScratch& scratch, Motor* motor, std::size_t first, std::size_t last) {
  ChunkIntegrator(world, scratch, motor, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last)).Run();
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::detail {

HWY_EXPORT(IntegrateChunk);

void IntegrateBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor) {
  engine.jobs.ForEachRange(scratch.grid.size(), [&](std::size_t first, std::size_t last) {
    HWY_DYNAMIC_DISPATCH(IntegrateChunk)(engine.world, scratch, motor, first, last);
  });
}

}  // namespace butai::detail
#endif
