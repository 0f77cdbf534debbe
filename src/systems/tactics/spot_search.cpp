#include "spot_search.hpp"

#include <limits>

#include "butai/stage/body.hpp"

namespace butai::tactics {
namespace {

// Work is counted in nodes of a search on a grid. These take about as long as so many.
constexpr std::int64_t kWorkOfSearch = 100;
constexpr std::int64_t kWorkOfPlace = 5;
constexpr std::int64_t kWorkOfLine = 10;
constexpr std::int64_t kWorkOfRoute = 60;
constexpr std::int64_t kMaxWorkOfRoute = 5'000;
constexpr std::int64_t kMaxWork = 20'000;

constexpr float kSquareSide = 4;

std::uint64_t SquareOf(int x, int y) {
  constexpr std::int64_t kBias = std::int64_t{1} << 31;
  return static_cast<std::uint64_t>(y + kBias) << 32 | static_cast<std::uint64_t>(x + kBias);
}

std::uint64_t SquareOf(Vec3 spot) {
  const nav::Cell cell = nav::CellAt(ToGround(spot) / kSquareSide);
  return SquareOf(cell.x, cell.y);
}

Vec3 NearestOnSegment(Vec3 point, Vec3 a, Vec3 b) {
  const float squared = LengthSquared(b - a);
  return squared > 0 ? Lerp(a, b, std::clamp(Dot(point - a, b - a) / squared, 0.0f, 1.0f)) : a;
}

bool IsWithin(float value, Range range) { return value >= range.low && value <= range.high; }

}  // namespace

std::string_view ToString(Verdict verdict) {
  constexpr std::array<std::string_view, kVerdictCount> kWords{
      "chosen",      "costs more", "out of range", "wrong height",   "taken",     "ruled out",
      "unreachable", "no sight",   "no cover",     "route too long", "not tested"};
  return kWords[static_cast<std::size_t>(verdict)];
}

void SpotClaims::Add(Vec3 spot, std::uint32_t seeker) { claims_.push_back({SquareOf(spot), seeker, spot}); }

void SpotClaims::Sort() { std::ranges::sort(claims_, {}, &Claim::square); }

void SpotClaims::Replace(const std::optional<Vec3>& before, const std::optional<Vec3>& after, std::uint32_t seeker) {
  if (before == after) return;
  if (before) {
    const auto square = std::ranges::equal_range(claims_, SquareOf(*before), {}, &Claim::square);
    const auto old =
        std::ranges::find_if(square, [&](const Claim& c) { return c.seeker == seeker && c.spot == *before; });
    if (old != square.end()) claims_.erase(old);
  }
  if (after)
    claims_.insert(std::ranges::lower_bound(claims_, SquareOf(*after), {}, &Claim::square),
                   {SquareOf(*after), seeker, *after});
}

bool SpotClaims::IsTaken(Vec3 spot, float spacing, std::uint32_t seeker) const {
  const nav::Cell low = nav::CellAt((ToGround(spot) - spacing) / kSquareSide);
  const nav::Cell high = nav::CellAt((ToGround(spot) + spacing) / kSquareSide);
  for (int y = low.y; y <= high.y; ++y) {
    auto claim = std::ranges::lower_bound(claims_, SquareOf(low.x, y), {}, &Claim::square);
    for (; claim != claims_.end() && claim->square <= SquareOf(high.x, y); ++claim) {
      if (claim->seeker != seeker && LengthSquared(claim->spot - spot) < spacing * spacing) return true;
    }
  }
  return false;
}

class SpotSearch::Pass {
 public:
  Pass(SpotSearch& memory, const GameObject& seeker, const SpotQuery& query, const SpotClaims& claims)
      : memory_(memory), seeker_(seeker), query_(query), claims_(claims) {
    const GameObject* around = seeker.Find(query.around.object);
    middle_ = around != nullptr ? navigation::SizeOf(*around).feet : query.around.point.value_or(ground_.Size().feet);
    // A point is a body's centre, or is on the floor.
    if (query.around.point) middle_.y = ground_.FindPlace(middle_, 2).value_or(middle_).y;
  }

  SpotAnswer Run(const std::optional<Vec3>& earlier, std::uint32_t serial) {
    std::vector<Candidate>& candidates = memory_.candidates_;
    candidates.clear();
    if (!ground_.Start() || !IsFinite(middle_)) return {std::nullopt, nullptr, work_};
    LayOut(earlier, serial);
    std::vector<std::uint32_t>& order = memory_.order_;
    order.clear();
    for (std::uint32_t at = 0; at < candidates.size(); ++at) {
      if (candidates[at].verdict == Verdict::Untested) order.push_back(at);
    }
    // A heap, since most searches end after a few candidates.
    const auto isWorse = [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(candidates[a].cost, a) > std::pair(candidates[b].cost, b);
    };
    std::ranges::make_heap(order, isWorse);
    Candidate* best = nullptr;
    for (; !order.empty() && candidates[order.front()].cost < bestCost_ && work_ < kMaxWork; order.pop_back()) {
      std::ranges::pop_heap(order, isWorse);
      Candidate& candidate = candidates[order.back()];
      candidate.verdict = Test(candidate);
      if (candidate.verdict != Verdict::Chosen) continue;
      if (best != nullptr) best->verdict = Verdict::CostsMore;
      best = &candidate;
      bestCost_ = candidate.cost;
    }
    for (const std::uint32_t at : order) {
      if (candidates[at].cost >= bestCost_) candidates[at].verdict = Verdict::CostsMore;
    }
    return {best != nullptr ? std::optional(best->place) : std::nullopt, Report(), work_};
  }

 private:
  // The places of a sunflower's seeds cover a ring evenly, whatever their number.
  void LayOut(const std::optional<Vec3>& earlier, std::uint32_t serial) {
    constexpr float kSquareMetresEach = 2.5f;
    constexpr float kLeastCount = 32;
    constexpr float kMaxCount = 128;
    constexpr float kShift = 0.75f;
    constexpr float kLoyalty = 2;  // In metres. It keeps a seeker from changing between two spots that are as good.
    constexpr float kSameSpot = 0.05f;
    constexpr float kNearlyThere = 1.5f;
    constexpr float kGoldenAngle = 2.39996323f;
    if (const auto kept = earlier ? ground_.FindPlace(*earlier, kShift) : std::nullopt) {
      // A range round the seeker itself moves with it, and must not lose the spot that it is heading for.
      const bool isUnderWay = !IsSet(query_.around) && (!threat_ || Distance(*kept, *ground_.Start()) > kNearlyThere);
      Consider(Distance(*kept, *earlier) < kSameSpot ? *earlier : *kept, -kLoyalty, isUnderWay);
    }
    Consider(*ground_.Start(), 0);

    const float inner = std::max(query_.range.low, 0.0f);
    const float area = query_.range.high * query_.range.high - inner * inner;
    const float count = std::floor(std::clamp(kPi * area / kSquareMetresEach, kLeastCount, kMaxCount));
    const Vec2 turn = DirectionOf(kGoldenAngle);
    Vec2 direction = DirectionOf(Random(seeker_.Id(), serial).Float(-kPi, kPi));
    std::vector<Vec3>& places = memory_.places_;
    places.clear();
    for (int index = 0; index < static_cast<int>(count); ++index) {
      const float radius = std::sqrt(inner * inner + area * (static_cast<float>(index) + 0.5f) / count);
      ground_.ListPlaces(ToGround(middle_) + direction * radius, kShift, places);
      direction = {direction.x * turn.y + direction.y * turn.x, direction.y * turn.y - direction.x * turn.x};
      work_ += kWorkOfPlace;
    }
    for (const Vec3 place : places) Consider(place, 0);
  }

  // Applies all that needs no line or route.
  void Consider(Vec3 place, float cost, bool isAtAnyRange = false) {
    constexpr float kRangeTolerance = 0.15f;
    const float distance = Distance(ToGround(place), ToGround(middle_));
    cost += Distance(place, *ground_.Start()) - query_.preferHigh * (place.y - middle_.y);
    cost -= query_.preferFar * (threat_ ? Distance(CenterAt(place), *threat_) : distance);
    Verdict verdict = Verdict::Untested;
    if (!isAtAnyRange &&
        !IsWithin(distance, {query_.range.low - kRangeTolerance, query_.range.high + kRangeTolerance})) {
      verdict = Verdict::OutOfRange;
    } else if (!IsWithin(place.y - middle_.y, query_.height)) {
      verdict = Verdict::WrongHeight;
    } else if (Distance(place, *ground_.Start()) > query_.maxRoute) {
      verdict = Verdict::LongRoute;
    } else if (query_.cost != nullptr) {
      cost += query_.cost(seeker_, place);
      work_ += kWorkOfPlace;
      if (!std::isfinite(cost)) verdict = Verdict::RuledOut;
    }
    memory_.candidates_.push_back({place, cost, verdict});
  }

  // The cheap tests come first. Chosen means that it is the best so far.
  Verdict Test(Candidate& candidate) {
    const Vec3 place = candidate.place;
    work_ += kWorkOfPlace;
    if (claims_.IsTaken(place, query_.spacing, seeker_.Id())) return Verdict::Taken;
    if (!ground_.IsReachable(place)) return Verdict::Unreachable;
    if (sighted_ && !AllLines(place, query_.eyeHeight, query_.seeing.object, *sighted_, true)) return Verdict::NoSight;
    if (watcher_ && !AllLines(place, query_.coverHeight, query_.hiddenFrom.object, *watcher_, false))
      return Verdict::NoCover;
    if (query_.preferOpen != 0) candidate.cost += CostOfWalls(place);
    if (candidate.cost >= bestCost_) return Verdict::CostsMore;

    navigation::GroundRoute& route = memory_.route_;
    ground_.FindRoute(place, kMaxWorkOfRoute, route);
    work_ += route.work + (route.work > 0 ? kWorkOfRoute : kWorkOfLine);
    if (route.points.empty()) return route.isOutOfWork ? Verdict::LongRoute : Verdict::Unreachable;
    float length = 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) length += Distance(route.points[i - 1], route.points[i]);
    if (length > query_.maxRoute) return Verdict::LongRoute;
    candidate.cost += std::max(0.0f, length - Distance(place, *ground_.Start())) + CostOfPassing(route.points);
    return candidate.cost < bestCost_ ? Verdict::Chosen : Verdict::CostsMore;
  }

  [[nodiscard]] Vec3 CenterAt(Vec3 place) const { return place + kUp * (ground_.Size().height / 2); }

  // The seeker and the target hide nothing, even if they have no Body.
  bool IsLineClear(Vec3 from, Handle<> target, Vec3 to) {
    work_ += kWorkOfLine;
    const Handle<> ignored = target.IsNull() ? Handle<>(seeker_) : target;
    return !seeker_.GetStage().Raycast(from, to, {.layers = query_.walls, .ignore = ignored, .bodies = false});
  }

  // A line that only just passes a ledge or a rail is no use to an archer. The far half is left out, since the target
  // may be on the floor.
  bool HasRoomForShot(Vec3 place, Vec3 eye, Handle<> target, Vec3 to) {
    constexpr float kShotRadius = 0.25f;
    const float radius = std::min({kShotRadius, 0.4f * (eye.y - place.y), 0.8f * ground_.Size().radius});
    work_ += kWorkOfLine;
    const QueryFilter walls{
        .layers = query_.walls, .ignore = target.IsNull() ? Handle<>(seeker_) : target, .bodies = false};
    return !(radius > 0) || !seeker_.GetStage().Sweep(collision::Shape::Sphere(eye, radius), (to - eye) / 2.0f, walls);
  }

  // From the middle of the seeker and from both its sides, since it never stands exactly on its spot.
  bool AllLines(Vec3 place, float height, Handle<> target, Vec3 to, bool wantsClear) {
    constexpr float kWithinRadius = 0.9f;  // So that no line starts in a wall that it stands against.
    const Vec3 eye = CenterAt(place) + kUp * height;
    const Vec3 side = Normalize(Cross(kUp, to - eye)) * (kWithinRadius * ground_.Size().radius);
    return IsLineClear(eye, target, to) == wantsClear && IsLineClear(eye + side, target, to) == wantsClear &&
           IsLineClear(eye - side, target, to) == wantsClear && (!wantsClear || HasRoomForShot(place, eye, target, to));
  }

  // It is never below 0, so that the cost so far stays a lower bound.
  float CostOfWalls(Vec3 place) {
    constexpr float kRoom = 5;
    constexpr float kDiagonal = 0.70710678f;
    constexpr std::array<Vec2, 4> kAxes{{{1, 0}, {0, 1}, {kDiagonal, kDiagonal}, {kDiagonal, -kDiagonal}}};
    constexpr float kSideways = -0.4f;  // The cosine of the sharpest turn that doesn't lead back toward the threat.
    const Vec2 away = threat_ ? Normalize(ToGround(place - *threat_)) : Vec2(0);
    int blocked = 0;
    bool hasWayOn = !threat_;
    for (const Vec2 axis : kAxes) {
      for (const Vec2 way : {axis, -axis}) {
        const bool isClear = ground_.IsClearToward(place, ToGround(place) + way * kRoom);
        blocked += isClear ? 0 : 1;
        hasWayOn = hasWayOn || (isClear && Dot(way, away) > kSideways);
      }
    }
    work_ += 8 * kWorkOfLine;
    const float share = static_cast<float>(blocked) / 8;
    return query_.preferOpen > 0 ? query_.preferOpen * (share + (hasWayOn ? 0 : 1)) : -query_.preferOpen * (1 - share);
  }

  // For coming nearer to the threat than the seeker is now, with no wall in between.
  float CostOfPassing(const std::vector<Vec3>& points) {
    constexpr float kDangerRange = 6;
    constexpr float kCostOfMetre = 20;
    constexpr float kCostOfTurning = 3;
    constexpr float kCostOfSideways = 8;
    if (!threat_) return 0;
    const float allowed = std::min(kDangerRange, Distance(CenterAt(points.front()), *threat_));
    float nearest = allowed;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec3 point = NearestOnSegment(*threat_, CenterAt(points[i - 1]), CenterAt(points[i]));
      if (Distance(point, *threat_) < nearest && IsLineClear(point, query_.awayFrom.object, *threat_))
        nearest = Distance(point, *threat_);
    }
    // A threat that is close also gains on a seeker that turns back, or that sets off sideways.
    const Vec3 way = Normalize(Flatten(points[std::min<std::size_t>(1, points.size() - 1)] - points.front()));
    const Body* body = seeker_.FindComponent<Body>();
    const float turning = body != nullptr ? Length(Flatten(body->velocity)) - Dot(way, body->velocity) : 0;
    const float sideways = 1 - Dot(way, Normalize(Flatten(points.front() - *threat_)));
    return kCostOfMetre * (allowed - nearest) + kCostOfTurning * turning +
           kCostOfSideways * sideways * (kDangerRange - allowed);
  }

  [[nodiscard]] std::shared_ptr<const SpotReport> Report() const {
    auto report = std::make_shared<SpotReport>();
    report->middle = middle_;
    report->candidates.reserve(memory_.candidates_.size());
    for (const Candidate& candidate : memory_.candidates_) {
      const Vec3 units = (candidate.place - middle_) * SpotReport::kUnitsPerMetre;
      const auto pack = [](float value) { return static_cast<std::int16_t>(std::clamp(value, -32767.0f, 32767.0f)); };
      const float extra = candidate.verdict == Verdict::CostsMore ? std::min(candidate.cost - bestCost_, 255.0f) : 0;
      report->candidates.push_back(
          {{pack(units.x), pack(units.y), pack(units.z)}, candidate.verdict, static_cast<std::uint8_t>(extra)});
    }
    return report;
  }

  SpotSearch& memory_;
  const GameObject& seeker_;
  const SpotQuery& query_;
  const SpotClaims& claims_;
  navigation::AgentGround ground_{seeker_};
  std::optional<Vec3> sighted_ = PositionOf(seeker_, query_.seeing);
  std::optional<Vec3> watcher_ = PositionOf(seeker_, query_.hiddenFrom);
  std::optional<Vec3> threat_ = PositionOf(seeker_, query_.awayFrom);
  Vec3 middle_{};
  float bestCost_ = std::numeric_limits<float>::infinity();
  std::int64_t work_ = kWorkOfSearch;
};

SpotAnswer SpotSearch::Run(const GameObject& seeker, const SpotQuery& query, const std::optional<Vec3>& earlier,
                           std::uint32_t serial, const SpotClaims& claims) {
  return Pass(*this, seeker, query, claims).Run(earlier, serial);
}

}  // namespace butai::tactics
