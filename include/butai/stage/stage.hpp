#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/draw/draw_list.hpp"
#include "butai/stage/detail/object_tables.hpp"
#include "butai/stage/game_object.hpp"

namespace butai {

class CameraRig;
namespace detail {
class Engine;
struct SnapshotData;

// Passes a game's lambda to compiled code, with no allocation.
template <class Result>
struct ObjectCallback {
  template <class Function>
  explicit ObjectCallback(const Function& function)
      : closure(&function), call([](const void* erased, GameObject& object) -> Result {
          return (*static_cast<const Function*>(erased))(object);
        }) {}
  Result operator()(GameObject& object) const { return call(closure, object); }

  const void* closure;
  Result (*call)(const void* closure, GameObject& object);
};
}  // namespace detail

/// A function that fills a stage. It must keep nothing that changes, since snapshots can't see into it.
using Scene = std::function<void(Stage&)>;

struct StageOptions {
  std::uint64_t seed = 1;
  int ticksPerSecond = 60;
  /// For the engine's own passes. It never changes a result, and a game's code always runs on one thread.
  int threads = 1;
  /// Stands in for the disk in Stage::ReadFile.
  std::function<std::optional<std::string>(const std::string& path)> readFile{};
};

/// How the picture goes to a colour and comes back round a change of scene.
struct SceneFade {
  Color color = colors::kBlack;
  float outSeconds = 0.4f;
  float inSeconds = 0.4f;
};

/// Which objects Stage::FindNearest may return.
struct NearestFilter {
  float maxDistance = std::numeric_limits<float>::infinity();
  Handle<> ignore{};
};

/// A whole stage at one moment. Taking one again into the same value uses its memory again.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// Roughly the memory that it holds, not counting what objects keep on the heap or share with the stage.
  [[nodiscard]] std::size_t Bytes() const;

 private:
  friend class Stage;
  std::unique_ptr<detail::SnapshotData> data_;
};

/// Owns every object, and steps them all by a fixed tick.
class Stage final {
 public:
  explicit Stage(StageOptions options = {});
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  /// Constructs a T from the arguments and runs its OnCreate. The result converts to a Handle.
  template <class T = GameObject, class... Args>
  T& AddGameObject(Args&&... args);
  /// The object, or null if it is gone.
  template <class T>
  [[nodiscard]] T* Find(Handle<T> handle) const;
  /// The object, which must be alive.
  template <class T>
  [[nodiscard]] T& Get(Handle<T> handle) const;
  [[nodiscard]] std::size_t ObjectCount() const;
  /// Every object that is a T, in order of creation.
  template <class T = GameObject>
  [[nodiscard]] std::vector<Handle<T>> Objects() const;
  /// Calls `visit(T&)` for each of those, and allocates nothing. It skips those that `visit` adds or destroys.
  template <class T = GameObject, class Visit>
  void ForEachObject(Visit visit) const;

  /// Gives an object a name by which any other can find it.
  void SetShared(std::string_view name, Handle<> object);
  /// Null if no living T has that name.
  template <class T = GameObject>
  [[nodiscard]] T* FindShared(std::string_view name) const;
  template <class T = GameObject>
  [[nodiscard]] T& GetShared(std::string_view name) const;
  /// The objects with a tag that are a T, in order of creation.
  template <class T = GameObject>
  [[nodiscard]] std::vector<Handle<T>> Group(std::string_view tag) const;
  /// Calls `visit(T&)` for each of those, and allocates nothing. It skips those that `visit` adds, destroys or untags.
  template <class T = GameObject, class Visit>
  void ForEachInGroup(std::string_view tag, Visit visit) const;
  /// The enabled T with a tag whose position is nearest to a point, or null. Of two as near, the older.
  template <class T = GameObject>
  [[nodiscard]] T* FindNearest(std::string_view tag, Vec3 point, const NearestFilter& filter = {}) const;
  /// The same, of those for which `accepts(const T&)` is true. That is asked in no fixed order, and must change
  /// nothing.
  template <class T = GameObject, class Accepts>
  [[nodiscard]] T* FindNearest(std::string_view tag, Vec3 point, const NearestFilter& filter, Accepts accepts) const;

  /// As an object's Send and Post, with no sender.
  template <class T>
  void Send(Handle<> target, const T& event);
  template <class T>
  void Post(Handle<> target, T event, float delay = 0);

  void AddScene(std::string_view name, Scene scene);
  /// Destroys every object and builds the named scene: at the end of the tick, or at once between ticks.
  void ChangeScene(std::string_view name);
  /// Fades out, changes scene and fades in. It is ignored while another change is on its way.
  void ChangeScene(std::string_view name, const SceneFade& fade);
  /// True from ChangeScene until the new scene is built.
  [[nodiscard]] bool IsChangingScene() const;
  /// Empty until the first ChangeScene.
  [[nodiscard]] std::string_view SceneName() const;
  /// The stage's one value of a copyable type, which outlasts scenes. It starts as `T{}`.
  template <class T>
  [[nodiscard]] T& GetData();
  /// That value, or null if nobody has asked for it yet.
  template <class T>
  [[nodiscard]] const T* FindData() const;

  /// Stops or restarts the game's time, for all but objects that update while paused. A new scene starts unpaused.
  void SetPaused(bool paused);
  [[nodiscard]] bool IsPaused() const;
  /// Stops time for so many real seconds, from the next tick. Hooks still run and get the input, with a `dt` of 0.
  /// Of two at once, the longer counts.
  void HitStop(float seconds);
  /// The same for one object and its children.
  void HitStop(Handle<> object, float seconds);
  /// Runs time at a `scale` from 0 to 1 for so many real seconds, from the next tick. It replaces any earlier one.
  void SlowMotion(float scale, float seconds = std::numeric_limits<float>::infinity());
  /// The same for one object and its children. It multiplies the stage's.
  void SlowMotion(Handle<> object, float scale, float seconds = std::numeric_limits<float>::infinity());
  /// How fast time runs in this tick for an object, or else for the stage: 1, or less.
  [[nodiscard]] float TimeScale(Handle<> object = {}) const;
  /// Asks the game's loop to end after this tick.
  void Quit();
  [[nodiscard]] bool HasQuit() const;

  /// The first collider on the line between two points.
  [[nodiscard]] std::optional<StageHit> Raycast(Vec3 from, Vec3 to, const QueryFilter& filter = {}) const;
  /// The first collider that a shape would meet if it moved by `motion`.
  [[nodiscard]] std::optional<StageHit> Sweep(const collision::Shape& shape, Vec3 motion,
                                              const QueryFilter& filter = {}) const;
  /// The objects whose colliders overlap a shape, in order of creation.
  [[nodiscard]] std::vector<Handle<>> Overlap(const collision::Shape& shape, const QueryFilter& filter = {}) const;
  /// Calls `visit(GameObject&)` for each of those, and allocates nothing. It skips those that `visit` destroys.
  template <class Visit>
  void ForEachOverlap(const collision::Shape& shape, const QueryFilter& filter, Visit visit) const;

  /// The view. A rig sets it each tick; without one it stays as you leave it.
  [[nodiscard]] Camera& GetCamera() const;
  /// Hands the camera to a rig, or to none, with a cut.
  void SetCameraRig(Handle<CameraRig> rig);
  /// A stick's deflection as a direction along the ground: up is away from the camera.
  [[nodiscard]] Vec3 CameraRelative(Vec2 stick) const;
  [[nodiscard]] Environment& GetEnvironment() const;
  /// Shakes the picture by about so many radians, dying away in so many real seconds. It changes no direction of a
  /// stick.
  void ShakeCamera(float radians = 0.02f, float seconds = 0.3f);
  /// Covers an object's Model with a colour, which fades in so many real seconds.
  void Flash(Handle<> object, Color color = colors::kWhite, float seconds = 0.15f);

  /// Runs one tick.
  void Step(const Input& input = {});
  /// Adds the picture to `list`, `blend` of the way from the tick before to the latest.
  void Draw(DrawList& list, float blend = 1) const;
  /// The ticks run so far, paused ones too; during a tick, that one counts.
  [[nodiscard]] std::int64_t TickCount() const;
  /// Real seconds in one tick. In slow motion, a hook's `dt` is less.
  [[nodiscard]] float TickLength() const;
  /// Seconds of game time so far. It stands still during a pause, and follows the stage's time scale.
  [[nodiscard]] double Time() const;
  /// The game time of the frame being drawn, which lies between two ticks. For OnDraw.
  [[nodiscard]] double DrawnTime() const;
  [[nodiscard]] const Input& GetInput() const;
  /// Hides this tick's input from all that run later, and what is held from ordinary objects until it is let go.
  /// They still get the release of a press that they saw.
  void ConsumeInput();
  /// The stream for building scenes. Objects have their own.
  [[nodiscard]] Random& GetRandom();
  /// A file's bytes, or nothing. A game that reads its levels through this replays without them.
  [[nodiscard]] std::optional<std::string> ReadFile(const std::string& path) const;

  /// Copies the whole stage. Not during a tick.
  void TakeSnapshot(Snapshot& snapshot) const;
  /// Becomes the stage that was saved, with no hook run. Handles stay good, and references don't.
  void RestoreSnapshot(const Snapshot& snapshot);
  /// A digest of the engine's state and all described fields, the same on every machine.
  [[nodiscard]] std::uint64_t Hash() const;

 private:
  friend class StageMember;
  friend struct detail::Access;
  using Construct = GameObject* (*)(void* memory, void* arguments);

  GameObject& Create(const detail::StoredType& type, Construct construct, void* arguments);
  [[nodiscard]] GameObject* FindSharedObject(std::string_view name) const;
  [[noreturn]] static void RefuseHandle(detail::ObjectKey key, TypeId type);
  [[noreturn]] void RefuseSharedName(std::string_view name, TypeId type) const;
  [[nodiscard]] std::span<const detail::ObjectKey> Keys(std::optional<std::string_view> tag) const;
  template <class T>
  [[nodiscard]] std::vector<Handle<T>> Select(std::span<const detail::ObjectKey> keys) const;
  void VisitObjects(std::optional<std::string_view> tag, const detail::ObjectCallback<void>& visit) const;
  void VisitOverlaps(const collision::Shape& shape, const QueryFilter& filter,
                     const detail::ObjectCallback<void>& visit) const;
  [[nodiscard]] GameObject* FindNearestObject(std::string_view tag, Vec3 point, const NearestFilter& filter,
                                              const detail::ObjectCallback<bool>& accepts) const;
  [[nodiscard]] void* FindStoredData(TypeId type) const;
  void* AddStoredData(const detail::StoredType& type, void (*construct)(void* memory));
  void Deliver(Handle<> target, const Event& event);
  void Enqueue(Handle<> target, Handle<> sender, TypeId type, std::shared_ptr<const void> value, float delay);

  std::unique_ptr<detail::Engine> engine_;
  const detail::ObjectTables* tables_;  // The engine's.
};

}  // namespace butai

#include "butai/stage/detail/machine_component.hpp"
#include "butai/stage/detail/templates.hpp"
