#include "butai/tactics/turns.hpp"

#include "turn_queues.hpp"

namespace butai::tactics {
namespace {

// One that stops asking for longer, as in a long stagger, goes to the back.
constexpr float kSecondsOfPlaceInQueue = 5;
// A turn is kept free for one that asks only now and then, but for no longer than this.
constexpr float kMaxPatienceSeconds = 2;

// `lastTick` is the latest in which a holder with no scope must have asked.
bool IsStillHeld(const GameObject& target, const TurnQueue::Holder& holder, Tick lastTick) {
  const GameObject* object = FindActive(target, holder.object);
  return object != nullptr && (holder.scope.IsEmpty() ? holder.lastAsked >= lastTick : holder.scope.IsOpenFor(*object));
}

TurnQueue& QueueFor(GameObject& target, const TurnOptions& options) {
  std::vector<TurnQueue>& queues = StateOn<Turns>(target).queues;
  auto queue = std::ranges::find_if(
      queues, [&](const TurnQueue& q) { return options.kind.empty() ? q.kind.IsEmpty() : q.kind == options.kind; });
  if (queue == queues.end()) queue = queues.insert(queue, {options.kind});
  queue->atOnce = options.atOnce;
  queue->rest = options.rest > 0 ? TicksIn(target, options.rest) : 0;
  return *queue;
}

}  // namespace

bool TakeTurn(StageMember& self, Handle<> target, const TurnOptions& options) {
  Require(options.atOnce >= 0 && options.rest >= 0, "TakeTurn needs an atOnce and a rest of 0 or more.");
  GameObject* victim = FindActive(self, target);
  GameObject& object = ObjectOf(self);
  if (victim == nullptr || object.IsDestroyed()) return false;
  const Handle<> handle = object;
  const Tick now = NowOf(self);
  TurnQueue& queue = QueueFor(*victim, options);
  for (TurnQueue::Holder& holder : queue.holders) {
    if (holder.object != handle || holder.givenBack) continue;
    // Its state or node may not have started yet in the tick in which it took the turn.
    if (holder.taken == now || IsStillHeld(*victim, holder, now - 1)) {
      holder.lastAsked = now;
      return true;
    }
    holder.givenBack = now;
  }

  TurnQueue::Asker& asker = queue.askers.MemberFor(handle);
  if (asker.ticket == 0) {
    asker = {handle, now, 1, ++queue.lastTicket};
  } else if (const Tick gap = now - std::exchange(asker.lastAsked, now); gap > 0) {
    asker.patience = gap == 1 ? 1 : std::min(gap + gap / 2, TicksIn(self, kMaxPatienceSeconds));
  }
  const auto ahead = std::ranges::lower_bound(queue.front, asker.ticket) - queue.front.begin();
  if (ahead + std::ssize(queue.holders) >= queue.atOnce) return false;
  std::erase(queue.front, std::exchange(asker.ticket, 0));
  queue.holders.push_back({handle, detail::DecisionScope::OfCaller(object), now, now});
  return true;
}

bool HoldsTurn(const StageMember& self, Handle<> target) {
  const GameObject* victim = FindActive(self, target);
  const Turns* turns = victim != nullptr ? victim->FindComponent<Turns>() : nullptr;
  if (turns == nullptr) return false;
  for (const TurnQueue& queue : turns->queues) {
    for (const TurnQueue::Holder& holder : queue.holders) {
      if (holder.object == Handle<>(ObjectOf(self)) && !holder.givenBack &&
          IsStillHeld(*victim, holder, NowOf(self) - 1))
        return true;
    }
  }
  return false;
}

void Turns::Update(const GameObject& target) {
  const Tick now = NowOf(target);
  for (TurnQueue& queue : queues) {
    for (TurnQueue::Holder& holder : queue.holders) {
      if (!holder.givenBack && !IsStillHeld(target, holder, now)) holder.givenBack = now;
    }
    std::erase_if(queue.holders,
                  [&](const auto& holder) { return holder.givenBack && now - *holder.givenBack >= queue.rest; });
    queue.askers.DropAbsent(target, kSecondsOfPlaceInQueue);
    queue.front.clear();
    for (const TurnQueue::Asker& asker : queue.askers.members) {
      const bool isFull = std::ssize(queue.front) == queue.atOnce;
      if (queue.atOnce == 0 || !queue.IsWaiting(asker, now) || (isFull && asker.ticket > queue.front.back())) continue;
      if (isFull) queue.front.pop_back();
      queue.front.insert(std::ranges::lower_bound(queue.front, asker.ticket), asker.ticket);
    }
  }
  std::erase_if(queues, [](const TurnQueue& queue) { return queue.holders.empty() && queue.askers.members.empty(); });
}

void Turns::Describe(Fields& fields) const {
  for (const TurnQueue& queue : queues) {
    for (const TurnQueue::Holder& holder : queue.holders) {
      if (!holder.givenBack) fields.Add("turnHolder", holder.object);
      if (!fields.WantsAllState()) continue;
      fields.Add("turnScope", holder.scope.IsEmpty() ? -1 : holder.scope.index);
      fields.Add("turnAsked", holder.lastAsked);
      fields.Add("turnGivenBack", holder.givenBack.value_or(kLongAgo));
    }
    if (!fields.WantsAllState()) continue;
    fields.Add("turnKind", queue.kind);
    fields.Add("turnsAtOnce", queue.atOnce);
    fields.Add("turnRest", queue.rest);
    for (const TurnQueue::Asker& asker : queue.askers.members) {
      fields.Add("turnAsker", asker.object);
      fields.Add("turnTicket", asker.ticket);
      fields.Add("turnPatience", asker.lastAsked + asker.patience);
    }
  }
}

}  // namespace butai::tactics
