#include "inspection.hpp"

#include <span>

#include "butai/tactics/senses.hpp"
#include "formation.hpp"
#include "rings.hpp"
#include "spot_requests.hpp"
#include "turn_queues.hpp"
#include "world/debug_draw.hpp"

namespace butai::tactics {
namespace {

using Shown = std::span<const GameObject* const>;

// Calls `visit(object, component)` for each living object that has a T.
template <class T, class Visit>
void ForEachWith(const GameObject& any, const Visit& visit) {
  detail::Engine& engine = detail::Access::EngineOf(any);
  for (const detail::Slot slot : engine.SlotsWith<T>()) {
    if (const GameObject* object = engine.world.Find(engine.world.KeyAt(slot)))
      visit(*object, engine.world.Pool<T>()[slot]);
  }
}

std::string PercentOf(float share) { return std::to_string(std::lround(share * 100)) + "%"; }

std::string WordsFor(const KnownTarget& known) {
  constexpr std::array kSources{"seen", "heard", "told"};
  return (known.isAware ? "aware " : "unsure ") + PercentOf(known.awareness) + ", " +
         (known.isVisible ? "in sight" : kSources[static_cast<std::size_t>(known.source)]);
}

// Empty if it neither holds a turn nor waits for one.
std::string TurnOf(const GameObject& object, const TurnQueue& queue) {
  for (const TurnQueue::Holder& holder : queue.holders) {
    if (holder.object != Handle<>(object) || holder.givenBack) continue;
    return holder.scope.IsEmpty() ? "holds a turn" : "holds a turn for " + std::string(holder.scope.Name());
  }
  const TurnQueue::Asker* asker = queue.askers.Find(object);
  const Tick now = NowOf(object);
  if (asker == nullptr || !queue.IsWaiting(*asker, now)) return {};
  const auto ahead = std::ranges::count_if(queue.askers.members, [&](const TurnQueue::Asker& other) {
    return queue.IsWaiting(other, now) && other.ticket < asker->ticket;
  });
  return "waits, number " + std::to_string(ahead + 1);
}

Vec3 OverHead(const GameObject& object) {
  return object.DrawnTransform().position + kUp * (navigation::SizeOf(object).height / 2 + 0.9f);
}

// Of a target, it shows all that share it.
void DrawTurns(Shown shown, DrawList& list) {
  constexpr std::size_t kMaxLabelled = 40;
  ForEachWith<Turns>(*shown.front(), [&](const GameObject& target, const Turns& turns) {
    for (const TurnQueue& queue : turns.queues) {
      const auto isInvolved = [&](const GameObject* object) {
        return object == &target || queue.askers.Find(*object) != nullptr;
      };
      if (!std::ranges::any_of(shown, isInvolved)) continue;
      for (const TurnQueue::Holder& holder : queue.holders) {
        const GameObject* object = holder.givenBack ? nullptr : target.Find(holder.object);
        if (object == nullptr) continue;
        detail::AddArrow(list, object->DrawnTransform().position, target.DrawnTransform().position, colors::kRed, 4);
        list.AddLabel(OverHead(*object), "turn", {.color = colors::kRed, .size = 16});
      }
      std::vector<const TurnQueue::Asker*> line;
      for (const TurnQueue::Asker& asker : queue.askers.members) {
        if (queue.IsWaiting(asker, NowOf(target)) && target.Find(asker.object) != nullptr) line.push_back(&asker);
      }
      std::ranges::sort(line, {}, &TurnQueue::Asker::ticket);
      for (std::size_t at = 0; at < std::min(line.size(), kMaxLabelled); ++at)
        list.AddLabel(OverHead(target.Get(line[at]->object)), std::to_string(at + 1),
                      {.color = colors::kWhite, .size = 16});
    }
  });
}

void DrawSlot(DrawList& list, const GameObject* member, Vec3 slot) {
  if (member == nullptr) return;
  detail::AddHorizontalRing(list, slot, 0.35f, colors::kCyan);
  list.AddLine(navigation::SizeOf(*member).feet, slot, colors::kCyan.WithAlpha(0.6f));
}

void DrawSlots(Shown shown, DrawList& list) {
  const auto isShown = [&](const GameObject& target, const auto& roster) {
    return std::ranges::any_of(shown, [&](const GameObject* o) { return o == &target || roster.Find(*o) != nullptr; });
  };
  ForEachWith<Surrounded>(*shown.front(), [&](const GameObject& target, const Surrounded& surrounded) {
    const Vec3 center = FromGround(ToGround(target.Position()), surrounded.floor);
    for (const RingGroup& group : surrounded.groups) {
      if (!isShown(target, group.roster)) continue;
      for (const RingGroup::Member& member : group.roster.members) {
        if (member.ring >= 0) DrawSlot(list, target.Find(member.object), center + member.offset);
      }
    }
  });
  ForEachWith<Followed>(*shown.front(), [&](const GameObject& leader, const Followed& formation) {
    if (!isShown(leader, formation.roster)) return;
    for (const Followed::Member& member : formation.roster.members) {
      if (member.rank >= 0)
        DrawSlot(list, leader.Find(member.object), formation.PlaceOf(member.rank, formation.lastFeet));
    }
  });
}

void DrawTurnsAndSlots(Shown shown, Vec3 /*focus*/, DrawList& list) {
  if (shown.empty()) return;
  DrawTurns(shown, list);
  DrawSlots(shown, list);
}

// The one that it has asked last.
const SpotRequest* LatestRequestOf(const GameObject& object) {
  const auto* seeker = object.FindComponent<SpotSeeker>();
  if (seeker == nullptr || seeker->requests.empty()) return nullptr;
  return &*std::ranges::max_element(seeker->requests, {}, &SpotRequest::lastAsked);
}

// The candidates of several seekers would hide each other, so then only their spots are drawn.
void DrawSpots(Shown shown, Vec3 /*focus*/, DrawList& list) {
  for (const GameObject* object : shown) {
    const SpotRequest* request = LatestRequestOf(*object);
    if (request == nullptr) continue;
    if (request->spot) {
      detail::AddHorizontalRing(list, *request->spot, 0.5f, colors::kGreen);
      list.AddLine(*request->spot, *request->spot + kUp * 2.0f, colors::kGreen, 4);
    }
    if (shown.size() > 1 || request->report == nullptr) continue;
    for (const SpotReport::Candidate& candidate : request->report->candidates) {
      const bool isUsable = candidate.verdict == Verdict::CostsMore;
      const Color color = candidate.verdict == Verdict::Chosen ? colors::kGreen
                          : isUsable                           ? colors::kWhite
                                                               : colors::kOrange;
      const Vec3 place = request->report->PlaceOf(candidate);
      detail::AddHorizontalRing(list, place, 0.12f, color);
      list.AddLabel(place + kUp * 0.3f,
                    isUsable ? "+" + std::to_string(candidate.extraCost) : std::string(ToString(candidate.verdict)),
                    {.color = color, .size = 13});
    }
  }
}

void DrawAwareness(const GameObject& object, DrawList& list) {
  const auto* senses = object.FindComponent<Senses>();
  if (senses == nullptr || !senses->enabled) return;
  for (const KnownTarget& known : senses->Known()) {
    const Color color = known.isAware ? colors::kRed : colors::kYellow;
    const Vec3 eye = object.DrawnTransform().position;
    list.AddLine(eye, Lerp(eye, known.clue.position, known.awareness), color, 3);
    list.AddLine(eye, known.clue.position, color.WithAlpha(0.4f), 1);
  }
}

void DescribeSpots(const GameObject& object, Fields& fields) {
  const SpotRequest* request = LatestRequestOf(object);
  if (request == nullptr) return;
  fields.Add("spot", !request->answeredAt ? "waits for an answer" : request->spot ? "found" : "none passes");
  if (request->report == nullptr) return;
  std::array<int, kVerdictCount> counts{};
  for (const SpotReport::Candidate& candidate : request->report->candidates)
    ++counts[static_cast<std::size_t>(candidate.verdict)];
  for (std::size_t verdict = 1; verdict < counts.size(); ++verdict) {
    if (counts[verdict] > 0) fields.Add(ToString(static_cast<Verdict>(verdict)), counts[verdict]);
  }
}

}  // namespace

std::vector<detail::Overlay> TacticsOverlays() {
  return {{"Turns", DrawTurnsAndSlots, true},
          {"Spots", DrawSpots, true},
          {"Awareness", detail::ForEachObject<DrawAwareness>, true}};
}

void DescribeTactics(const GameObject& object, Fields& fields) {
  ForEachWith<Turns>(object, [&](const GameObject& target, const Turns& turns) {
    for (const TurnQueue& queue : turns.queues) {
      const std::string kind = queue.kind.IsEmpty() ? "" : std::string(", ").append(queue.kind.Text());
      if (const std::string turn = TurnOf(object, queue); !turn.empty())
        fields.Add("on " + detail::LabelOf(target) + kind, turn);
    }
  });
  DescribeSpots(object, fields);
  if (const auto* senses = object.FindComponent<Senses>()) {
    for (const KnownTarget& known : senses->Known()) {
      if (const GameObject* target = object.Find(known.object)) fields.Add(detail::LabelOf(*target), WordsFor(known));
    }
  }
}

}  // namespace butai::tactics
