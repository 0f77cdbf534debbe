#include "tactics/tactics_system.hpp"

#include "formation.hpp"
#include "inspection.hpp"
#include "rings.hpp"
#include "spot_requests.hpp"
#include "turn_queues.hpp"

namespace butai {
namespace detail {
namespace {

struct TacticsState {
  std::int64_t spotBudget = 150'000;

  bool operator==(const TacticsState&) const = default;
};

// It runs after everything has moved, and the objects read its answers in the next tick.
class TacticsSystem final : public StatefulSystem<TacticsState> {
 public:
  explicit TacticsSystem(Engine& engine) : StatefulSystem(engine, "tactics") {}

  void Step() override {
    UpdateEach<tactics::Turns>();
    UpdateEach<tactics::Surrounded>();
    UpdateEach<tactics::Followed>();
    spots_.Step(GetEngine(), GetState().spotBudget);
  }
  void OnSceneEnded() override { GetState() = {}; }
  [[nodiscard]] std::vector<Overlay> Overlays() const override { return tactics::TacticsOverlays(); }
  void Describe(Fields& fields) const override {
    if (GetState() != TacticsState{}) fields.Add("spotBudget", GetState().spotBudget);
  }
  void DescribeObject(const GameObject& object, Fields& fields) const override {
    tactics::DescribeTactics(object, fields);
  }
  void ListSharedBlocks(SharedBlocks& blocks) const override {
    for (const Slot slot : GetEngine().SlotsWith<tactics::SpotSeeker>()) {
      for (const tactics::SpotRequest& request : GetEngine().world.Pool<tactics::SpotSeeker>()[slot].requests) {
        if (request.report != nullptr)
          blocks[request.report.get()] = HeapBytesOf(request.report->candidates) + sizeof(request);
      }
    }
  }

 private:
  template <class T>
  void UpdateEach() {
    const World& world = GetEngine().world;
    for (const Slot slot : GetEngine().SlotsWith<T>()) {
      if (!world.records[slot].destroyed) world.Pool<T>()[slot].Update(*world.records[slot].object);
    }
  }

  tactics::SpotScheduler spots_;
};

}  // namespace

void AddTacticsSystem(Engine& engine) { engine.Add<TacticsSystem>(); }

}  // namespace detail

void tactics::SetSpotBudget(Stage& stage, std::int64_t workPerTick) {
  Require(workPerTick >= 1, "SetSpotBudget needs 1 or more. Even then, one search is made in each tick.");
  detail::SystemOf<detail::TacticsSystem>(stage).GetState().spotBudget = workPerTick;
}

}  // namespace butai
