// Keeps the requests for spots, and spreads their searches over the ticks.
#include "butai/tactics/movement.hpp"
#include "spot_requests.hpp"
#include "world/hooks.hpp"

namespace butai::tactics {
namespace {

constexpr std::size_t kMaxRequests = 4;
// A request that is not asked for this long is dropped, but its spot stays taken while the seeker stands on it.
constexpr float kSecondsOfRequest = 1.5f;
constexpr float kOnSpot = 1;
constexpr float kMovedTarget = 1;
constexpr float kSoonestRefresh = 0.25f;
constexpr float kSecondsToAnswer = 0.8f;
// This much is done at once, so that a few seekers get their answers in the next tick.
constexpr std::int64_t kLeastWork = 4'000;

std::array<const Target*, 4> TargetsOf(const SpotQuery& query) {
  return {&query.around, &query.seeing, &query.hiddenFrom, &query.awayFrom};
}

// Empty if one of them is gone.
std::optional<SpotRequest::Anchors> AnchorsOf(const StageMember& self, const SpotQuery& query) {
  SpotRequest::Anchors anchors{};
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    const Target& target = *TargetsOf(query)[i];
    const std::optional<Vec3> position = IsSet(target) ? PositionOf(self, target) : Vec3(0);
    if (!position || !IsFinite(*position)) return std::nullopt;
    anchors[i] = *position;
  }
  return anchors;
}

// Its points and numbers may change from tick to tick.
bool IsSameQuestion(const SpotQuery& a, const SpotQuery& b) {
  return std::ranges::equal(TargetsOf(a), TargetsOf(b), [](const Target* x, const Target* y) {
    return x->object == y->object && x->point.has_value() == y->point.has_value();
  });
}

auto NumbersOf(const SpotQuery& q) {
  return std::array{q.range.low, q.range.high, q.height.low, q.height.high, q.maxRoute,   q.preferHigh,
                    q.preferFar, q.preferOpen, q.spacing,    q.eyeHeight,   q.coverHeight};
}

bool HasSameRules(const SpotQuery& a, const SpotQuery& b) {
  return NumbersOf(a) == NumbersOf(b) && a.cost == b.cost && a.walls == b.walls;
}

void CheckQuery(const SpotQuery& query) {
  constexpr float kMaxRange = 1000;
  Require(query.range.low <= query.range.high && query.range.high >= 0 && query.range.high <= kMaxRange,
          "A SpotQuery's range needs a high end from 0 to 1,000 m, and a low end that is not above that.");
  Require(query.height.low <= query.height.high,
          "A SpotQuery's height needs a low end that is not above its high end.");
  Require(query.maxRoute >= 0 && query.refresh >= 0 && query.spacing >= 0 && query.spacing <= kMaxRange,
          "A SpotQuery needs a maxRoute and a refresh of 0 or more, and a spacing from 0 to 1,000 m.");
  Require(std::isfinite(query.preferHigh + query.preferFar + query.preferOpen + query.eyeHeight + query.coverHeight),
          "A SpotQuery's preferences, eyeHeight and coverHeight must be finite.");
}

// One with the same rules; or else one whose rules have changed since the last tick; or else a new one.
SpotRequest& RequestFor(std::vector<SpotRequest>& requests, const SpotQuery& query, Tick now) {
  auto found = std::ranges::find_if(requests, [&](const SpotRequest& request) {
    return IsSameQuestion(request.query, query) && HasSameRules(request.query, query);
  });
  if (found != requests.end()) return *found;
  found = std::ranges::find_if(requests, [&](const SpotRequest& request) {
    return IsSameQuestion(request.query, query) && request.lastAsked == now - 1;
  });
  if (found != requests.end()) {
    found->isOutdated = true;
    return *found;
  }
  if (requests.size() == kMaxRequests) requests.erase(std::ranges::min_element(requests, {}, &SpotRequest::lastAsked));
  return requests.emplace_back();
}

// Null if a target is gone.
SpotRequest* Ask(StageMember& self, const SpotQuery& query) {
  CheckQuery(query);
  static_cast<void>(std::as_const(self).GetComponent<Agent>());
  const std::optional<SpotRequest::Anchors> anchors = AnchorsOf(self, query);
  if (!anchors) return nullptr;
  const Tick now = NowOf(self);
  SpotRequest& request = RequestFor(StateOn<SpotSeeker>(ObjectOf(self)).requests, query, now);
  request.query = query;
  if (now - std::exchange(request.lastAsked, now) > TicksIn(self, kSecondsOfRequest)) request.answeredAt.reset();
  for (std::size_t i = 0; i < anchors->size(); ++i)
    request.isOutdated = request.isOutdated || Distance((*anchors)[i], request.anchors[i]) > kMovedTarget;
  const float lifetime = request.isOutdated ? std::min(query.refresh, kSoonestRefresh) : query.refresh;
  if (!request.waitsSince && (!request.answeredAt || now - *request.answeredAt >= TicksIn(self, lifetime)))
    request.waitsSince = now;
  return &request;
}

}  // namespace

Spot FindSpot(StageMember& self, const SpotQuery& query) {
  const SpotRequest* request = Ask(self, query);
  if (request == nullptr) return {true};
  return request->answeredAt ? Spot{true, request->spot} : Spot{};
}

bt::Result GoToSpot(StageMember& self, const SpotQuery& query) {
  const SpotRequest* request = Ask(self, query);
  if (request == nullptr) return bt::Result::Failed;
  if (!request->answeredAt) return bt::Result::Running;
  const bt::Result result = request->spot ? GoTo(self, *request->spot) : bt::Result::Failed;
  return request->isOutdated ? bt::Result::Running : result;
}

void SpotSeeker::Describe(Fields& fields) const {
  for (const SpotRequest& request : requests) {
    if (request.spot) fields.Add("spot", *request.spot);
    if (!fields.WantsAllState()) continue;
    fields.Add("spotAsked", request.lastAsked);
    fields.Add("spotWaits", request.waitsSince.value_or(kLongAgo));
    fields.Add("spotAnswered", request.answeredAt.value_or(kLongAgo));
    fields.Add("spotIsOutdated", request.isOutdated);
    fields.Add("spotAnswers", request.answers);
    for (const float number : NumbersOf(request.query)) fields.Add("spotRule", number);
    for (const Target* target : TargetsOf(request.query)) fields.Add("spotTarget", target->object);
  }
}

void SpotScheduler::Gather(detail::Engine& engine) {
  const detail::World& world = engine.world;
  waiting_.clear();
  claims_.Clear();
  for (const detail::Slot slot : engine.SlotsWith<SpotSeeker>()) {
    const GameObject& seeker = *world.records[slot].object;
    std::vector<SpotRequest>& requests = world.Pool<SpotSeeker>()[slot].requests;
    if (!world.IsActive(slot)) requests.clear();
    const Tick oldest = world.WholeGameTicks() - TicksIn(seeker, kSecondsOfRequest);
    std::erase_if(requests, [&](const SpotRequest& request) {
      return request.lastAsked < oldest &&
             !(request.spot && Distance(*request.spot, navigation::SizeOf(seeker).feet) <= kOnSpot);
    });
    for (std::size_t at = 0; at < requests.size(); ++at) {
      if (requests[at].waitsSince) waiting_.push_back({*requests[at].waitsSince, seeker, at});
      if (requests[at].spot) claims_.Add(*requests[at].spot, seeker.Id());
    }
  }
  if (waiting_.empty()) return;
  claims_.Sort();
  std::ranges::sort(waiting_, {}, [](const Waiting& w) { return std::tuple(w.since, w.seeker.Id(), w.request); });
}

std::int64_t SpotScheduler::Answer(detail::Engine& engine, const Waiting& waiting) {
  const GameObject* seeker = engine.stage.Find(waiting.seeker);
  if (seeker == nullptr) return 0;
  SpotRequest& request = engine.world.Pool<SpotSeeker>()[waiting.seeker.Key().slot].requests[waiting.request];
  request.waitsSince.reset();
  const std::optional<SpotRequest::Anchors> anchors = AnchorsOf(*seeker, request.query);
  SpotAnswer answer;
  if (anchors && seeker->FindComponent<Agent>() != nullptr) {
    detail::HookScope scope(engine);
    answer = search_.Run(scope.Call("the cost of a SpotQuery", *seeker), request.query, request.spot, request.answers,
                         claims_);
    request.anchors = *anchors;
  }
  claims_.Replace(request.spot, answer.spot, seeker->Id());
  request.spot = answer.spot;
  request.report = std::move(answer.report);
  request.answeredAt = engine.world.WholeGameTicks();
  request.isOutdated = false;
  ++request.answers;
  return answer.work;
}

// It answers as many as would, at the same rate in each tick, keep all within their time. So a burst is spread evenly.
void SpotScheduler::Step(detail::Engine& engine, std::int64_t maxWork) {
  Gather(engine);
  const auto allowed = static_cast<Tick>(kSecondsToAnswer * static_cast<float>(engine.world.ticksPerSecond));
  std::int64_t due = 0;
  for (std::int64_t at = 0; at < std::ssize(waiting_); ++at)
    due = std::max(
        due,
        at / std::max<Tick>(waiting_[static_cast<std::size_t>(at)].since + allowed - engine.world.WholeGameTicks(), 1) +
            1);
  std::int64_t work = 0;
  for (std::int64_t at = 0; at < std::ssize(waiting_) && work < maxWork && (at < due || work < kLeastWork); ++at)
    work += Answer(engine, waiting_[static_cast<std::size_t>(at)]);
}

}  // namespace butai::tactics
