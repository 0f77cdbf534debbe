// Seeded rooms of tilted boxes, loose triangles and moving parts. BUTAI_WALKS=100000 gives the long run.
#include <cstdio>

#include "physics/placed_mesh.hpp"
#include "walks.hpp"
#include "world/engine.hpp"

namespace butai::sealed_room_test {

using namespace test;

constexpr int kRunnersPerRoom = 10;
constexpr float kWalkSeconds = 4;

Quat AnyRotation(Random& random) {
  return Euler({random.Float(-kPi, kPi), random.Float(-kPi, kPi), random.Float(-kPi, kPi)});
}

Vec3 PointWithin(Random& random, Vec3 half) {
  return {random.Float(-half.x, half.x), random.Float(-half.y, half.y), random.Float(-half.z, half.z)};
}

// Goes to and fro through the room and its walls, and may turn.
struct MovingPart : GameObject {
  enum class Drive { Update, LateUpdate, Body };
  Drive drive = Drive::Update;
  Vec3 velocity{};
  Vec3 spin{};
  float period = 1;
  float time = 0;

  void Advance(float dt) {
    // Its first tick only puts it in its place, and pushes nobody.
    if (GetStage().TickCount() == 1) return;
    time += dt;
    const Vec3 now = std::fmod(time + period / 4, period) < period / 2 ? velocity : -velocity;
    if (drive == Drive::Body) {
      GetComponent<Body>().velocity = now;
    } else {
      SetPosition(Position() + now * dt);
    }
    if (spin != Vec3(0)) SetRotation(AxisAngle(Normalize(spin), Length(spin) * dt) * Rotation());
  }
  void OnUpdate(float dt) override {
    if (drive != Drive::LateUpdate) Advance(dt);
  }
  void OnLateUpdate(float dt) override {
    if (drive == Drive::LateUpdate) Advance(dt);
  }
};

class Room {
 public:
  explicit Room(int seed)
      : random_(seed), stage_({.seed = static_cast<std::uint64_t>(seed), .ticksPerSecond = RandomTickRate(random_)}) {
    half_ = {random_.Float(2.5f, 7), random_.Float(1.2f, 3), random_.Float(2.5f, 7)};
    place_.position = random_.Chance(0.15f) ? Vec3(5000, 100, -5000) : Vec3(0);
    if (random_.Chance(0.4f)) place_.rotation = Euler(PointWithin(random_, {0.5f, 3, 0.5f}));
    AddWalls();
    for (int count = random_.Int(2, 9); count > 0; --count) AddPart<GameObject>();
    if (random_.Chance(0.6f)) AddLooseTriangles();
    for (int count = random_.Chance(0.6f) ? random_.Int(1, 3) : 0; count > 0; --count) AddMovingPart();
    const bool jostles = random_.Chance(0.25f);
    for (int tries = 0; tries < 2000 && runners_.size() < kRunnersPerRoom; ++tries) TryAddRunner(jostles);
  }

  struct Tally {
    int walks = 0;
    int failedWalks = 0;
    int crushedWalks = 0;
    float deepest = 0;
  };

  void Run(int seed, Tally& tally) {
    std::vector<bool> hasFailed(runners_.size());
    std::vector<bool> wasCrushed(runners_.size());
    while (stage_.Time() < kWalkSeconds) {
      stage_.Step();
      for (std::size_t index = 0; index < runners_.size(); ++index) {
        if (hasFailed[index]) continue;
        wasCrushed[index] = wasCrushed[index] || runners_[index]->GetComponent<Body>().IsCrushed();
        const std::string fault = FaultOf(*runners_[index], tally.deepest);
        hasFailed[index] = !fault.empty();
        EXPECT_EQ(fault, "") << "room " << seed << ", runner #" << runners_[index]->Id() << ", tick "
                             << stage_.TickCount();
      }
    }
    tally.walks += static_cast<int>(runners_.size());
    tally.failedWalks += static_cast<int>(std::ranges::count(hasFailed, true));
    tally.crushedWalks += static_cast<int>(std::ranges::count(wasCrushed, true));
  }

  Stage& GetStage() { return stage_; }

 private:
  Form AnyForm() { return random_.Chance(0.5f) ? Form::Boxes : Form::Meshes; }

  void AddWalls() {
    if (AnyForm() == Form::Meshes) {
      solids_.push_back(&AddSolid(stage_, Form::Meshes, half_ * 2.0f, place_.position, place_.rotation));
      return;
    }
    const float thickness = random_.Float(0.02f, 0.5f);
    for (int axis = 0; axis < 3; ++axis) {
      for (const float side : {-1.0f, 1.0f}) {
        Vec3 size = half_ * 2.0f + 2 * thickness;
        Vec3 center{};
        size[axis] = thickness;
        center[axis] = side * (half_[axis] + thickness / 2);
        solids_.push_back(&AddSolid(stage_, Form::Boxes, size, place_.Apply(center), place_.rotation));
      }
    }
  }

  template <class Object>
  Object& AddPart() {
    Vec3 size{random_.Float(0.3f, 5), random_.Float(0.3f, 3), random_.Float(0.3f, 5)};
    if (random_.Chance(0.5f)) size[random_.Int(0, 2)] = random_.Float(0.02f, 0.3f);
    const Quat rotation = random_.Chance(0.25f)  ? Yaw(random_.Chance(0.5f) ? random_.Float(-kPi, kPi) : 0)
                          : random_.Chance(0.3f) ? Euler(PointWithin(random_, {0.4f, 3, 0.4f}))
                                                 : AnyRotation(random_);
    auto& part = AddSolid<Object>(stage_, AnyForm(), size, place_.Apply(PointWithin(random_, half_)), rotation);
    if (auto* collider = part.template FindComponent<Collider>(); collider != nullptr && random_.Chance(0.15f))
      *collider = Collider::Capsule(size.y / 4, size.x);
    solids_.push_back(&part);
    return part;
  }

  void AddLooseTriangles() {
    std::vector<collision::Triangle> triangles;
    for (int count = random_.Int(3, 25); count > 0; --count) {
      const Vec3 a = PointWithin(random_, half_);
      const Vec3 b = a + random_.InSphere() * 4.0f;
      const bool isSliver = random_.Chance(0.25f);
      triangles.push_back(
          {a, b, isSliver ? Lerp(a, b, 0.4f) + random_.InSphere() * 1e-4f : a + random_.InSphere() * 4.0f});
      if (random_.Chance(0.2f)) triangles.push_back({b, a, triangles.back().c});
    }
    GameObject& loose = stage_.AddGameObject();
    loose.GetComponent<Transform>() = place_;
    loose.AddComponent(MeshOf(std::move(triangles)));
    solids_.push_back(&loose);
  }

  void AddMovingPart() {
    auto& part = AddPart<MovingPart>();
    part.drive = static_cast<MovingPart::Drive>(random_.Int(0, 2));
    const Vec3 direction = random_.Chance(0.3f) ? kUp : Normalize(random_.InSphere() * Vec3(1, random_.Float(), 1));
    if (random_.Chance(0.85f)) part.velocity = direction * RandomSpeed(random_);
    part.period = 4 * random_.Float(1, 6) / std::max(1.0f, Length(part.velocity));
    if (part.velocity == Vec3(0) || random_.Chance(0.4f))
      part.spin = (random_.Chance(0.5f) ? kUp : Normalize(random_.InSphere())) * random_.Float(-6, 6);
    if (part.drive == MovingPart::Drive::Body) part.AddComponent(Body{.mass = kInfiniteMass, .gravity = 0});
    if (auto* collider = part.FindComponent<Collider>()) collider->meets = kRunnerLayer;
  }

  void TryAddRunner(bool jostles) {
    const Collider collider = RandomCharacter(random_);
    const Vec3 position = place_.Apply(PointWithin(random_, half_));
    const float radius = Length(collider.size) / 2 + 0.01f;
    if (stage_.Overlap(collision::Shape::Sphere(position, std::max(radius, collider.size.x))).empty())
      runners_.push_back(&AddRunner(stage_, random_, collider, position, jostles));
  }

  std::string FaultOf(const Runner& runner, float& deepest) const {
    const Vec3 local = Inverse(place_.rotation) * (runner.Position() - place_.position);
    if (!(std::abs(local.x) < half_.x && std::abs(local.y) < half_.y && std::abs(local.z) < half_.z)) return "got out";
    const bool isCrushed = runner.GetComponent<Body>().IsCrushed();
    const collision::Shape shape = *runner.WorldShape();
    for (const GameObject* solid : solids_) {
      // Even a crushed runner stays out of all that stands still.
      if (isCrushed && solid->As<MovingPart>() != nullptr) continue;
      const auto overlap =
          detail::MeasureTo(detail::Access::EngineOf(stage_).world, detail::Access::SlotOf(*solid), shape, 0);
      if (!overlap) continue;
      deepest = std::max(deepest, -overlap->distance);
      if (-overlap->distance > kMaxSinking)
        return "sank " + std::to_string(-overlap->distance) + " m into #" + std::to_string(solid->Id());
    }
    return "";
  }

  Random random_;
  Stage stage_;
  Transform place_;
  Vec3 half_{};
  std::vector<const GameObject*> solids_;
  std::vector<const Runner*> runners_;
};

TEST(SealedRooms, NobodyGetsOutOrSinksIn) {
  const int walks = WalksToRun(300);
  Room::Tally tally;
  for (int seed = 0; tally.walks < walks; ++seed) Room(seed).Run(seed, tally);
  std::printf("%d walks, %d failed, %d with a crush; the deepest overlap was %.1f mm\n", tally.walks, tally.failedWalks,
              tally.crushedWalks, tally.deepest * 1000);
  EXPECT_GT(tally.crushedWalks, 0);
}

// Nothing may depend on the caches, which a restored stage fills in another way.
TEST(SealedRooms, RunTheSameFromASnapshot) {
  for (int seed = 0; seed < 12; ++seed) {
    Room room(seed);
    Stage& stage = room.GetStage();
    Stage other({.threads = 2});
    Snapshot snapshot;
    for (int round = 0; round < 6; ++round) {
      stage.TakeSnapshot(snapshot);
      other.RestoreSnapshot(snapshot);
      for (int tick = 0; tick < 5 + 3 * round; ++tick) {
        stage.Step();
        other.Step();
      }
      ASSERT_EQ(stage.Hash(), other.Hash()) << "room " << seed << ", tick " << stage.TickCount();
      for (int tick = 0; tick < 7; ++tick) stage.Step();
    }
  }
}

}  // namespace butai::sealed_room_test
