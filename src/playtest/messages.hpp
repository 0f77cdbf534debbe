// What the playtest asks of a worker, and what it gets back.
#pragma once

#include <array>
#include <atomic>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "butai/playtest.hpp"
#include "platform/child_process.hpp"
#include "step.hpp"

namespace butai::playtest {

// One time that a fault was seen.
struct Incident {
  Fault kind = Fault::Exception;
  // The same for incidents that may have one cause, such as those of all the objects of a class.
  std::string cause{};
  std::string message{};
  std::string scene{};
  std::string object{};
  std::uint32_t objectId = 0;
  std::int64_t tick = 0;
  Vec3 place{};
  // For a fall, a number for the collider that it left, and the side of that; otherwise 0.
  std::uint32_t edge = 0;
  bool isInDraw = false;
  bool isHang = false;

  // The stage can't go on after it.
  [[nodiscard]] bool IsFatal() const { return kind == Fault::Exception || kind == Fault::Crash; }
  // Two of these with the same `cause` are still different faults if they are far apart.
  [[nodiscard]] bool IsLocal() const { return kind == Fault::Fell || kind == Fault::Stuck; }
  [[nodiscard]] bool HasSameCause(const Incident& other) const {
    const float range = kind == Fault::Fell ? 2.5f : 6;
    return kind == other.kind && cause == other.cause &&
           (!IsLocal() || (edge != 0 && edge == other.edge) || Distance(place, other.place) < range);
  }
  auto Members() {
    return std::tie(kind, cause, message, scene, object, objectId, tick, place, edge, isInDraw, isHang);
  }
};

// A thing that can be true of a stage, such as a place of the player or a state of an enemy, as a hash.
using Feature = std::uint64_t;

// The earliest tick at which a feature has been seen.
struct Sighting {
  Feature feature = 0;
  std::int64_t tick = 0;
  bool isFact = false;  // It is not about the player's place.

  // A shorter way to a situation leaves more ticks for what comes after, and less to shrink.
  [[nodiscard]] bool IsMuchEarlierThan(std::int64_t other) const { return 3 * tick + 300 < 2 * other; }
};

// A moment of a run that has features which no earlier one had. Its worker keeps a snapshot of it.
struct Situation {
  std::size_t stepCount = 0;  // Of the new steps that lead to it.
  std::vector<Sighting> sightings{};
  std::string scene{};
  int progress = 0;
  std::uint64_t hash = 0;  // Of the stage, if it has a new fact.

  auto Members() { return std::tie(stepCount, sightings, scene, progress, hash); }
};

// The controls that have been seen to do something.
struct KnownControls {
  ControlSet inPlay{};
  ControlSet inMenus{};  // And those that pause the game or leave the scene.
};

// Where the game has crashed or hung. Each time costs a new worker, so the bot keeps away.
struct Hazard {
  std::uint64_t scene = 0;
  Vec3 place{};
  std::int64_t sceneTick = 0;  // If not 0, it comes at this time, and in any place.
};

struct ChartCoverage {
  std::uint64_t key = 0;
  std::string owner{};
  // The states, and then the transitions.
  std::vector<std::string> parts{};
  std::size_t stateCount = 0;
  std::vector<std::uint8_t> isReached{};

  auto Members() { return std::tie(key, owner, parts, stateCount, isReached); }
};

struct SceneCoverage {
  std::string name{};
  std::vector<std::array<int, 2>> cells{};  // The square metres that the player has been in.
  std::vector<std::array<Vec2, 2>> walls{};

  auto Members() { return std::tie(name, cells, walls); }
};

struct Coverage {
  std::vector<ChartCoverage> charts{};
  std::vector<SceneCoverage> scenes{};

  auto Members() { return std::tie(charts, scenes); }
};

// The first message to a worker.
struct WorkerSetup {
  std::string program{};
  std::uint64_t seed = 1;
  std::string scene{};
  std::vector<std::string> flags{};  // Each name, and then its value.
  std::string save{};                // As a file has it, or empty.
  std::size_t snapshotBytes = 0;
  std::vector<std::string> tunedNames{};
  std::vector<double> tunedValues{};

  auto Members() { return std::tie(program, seed, scene, flags, save, snapshotBytes, tunedNames, tunedValues); }
};

inline constexpr std::size_t kNever = std::numeric_limits<std::size_t>::max();

struct Job {
  enum class Kind : std::uint8_t {
    Explore,     // Goes to the end of the path, and plays on for `ticks`.
    Compare,     // Plays the path again, and expects `hash` at its end.
    Reproduce,   // Plays the path until an incident like `target`. If there is a `file`, it records a replay.
    Describe,    // Plays the path until `ticks`, and describes the object of `target`.
    Photograph,  // Writes a picture of what the last job left, to `file`.
    Replay,      // Plays the inputs of the replay `file`.
  };

  Kind kind = Kind::Explore;
  Path path{};
  // From this step on, a copy of the stage plays beside it.
  std::size_t comparesFrom = kNever;
  // For Reproduce: the first so many steps need not be played, if there is a snapshot of their end.
  std::size_t knownSteps = 0;
  std::uint64_t seed = 0;
  std::int64_t ticks = 0;
  std::uint64_t hash = 0;
  Incident target{};
  std::string file{};
  float hangSeconds = 0;

  // Those that this worker has not been told of.
  std::vector<Sighting> sightings{};
  KnownControls controls{};
  ControlSet banned{};
  std::vector<Hazard> hazards{};
  int fallsSeen = 0;

  auto Members() {
    return std::tie(kind, path, comparesFrom, knownSteps, seed, ticks, hash, target, file, hangSeconds, sightings,
                    controls, banned, hazards, fallsSeen);
  }
};

struct Found {
  Incident incident{};
  std::size_t stepCount = 0;  // Of the job's path and the new steps together, up to the one in which it was seen.

  auto Members() { return std::tie(incident, stepCount); }
};

struct Result {
  // Why the game could not be played at all, or a file written.
  std::string error{};
  Path steps{};
  // Of the job's path, for Reproduce.
  std::vector<StepEnd> ends{};
  std::vector<Situation> situations{};
  std::vector<Found> found{};
  std::int64_t ticks = 0;
  KnownControls controls{};
  Coverage coverage{};
  std::vector<std::string> details{};
  bool hasFallen = false;
  // Set only by the parent: the worker ended, at this time in its scene.
  bool hasDied = false;
  std::int64_t sceneTick = 0;

  auto Members() {
    return std::tie(error, steps, ends, situations, found, ticks, controls, coverage, details, hasFallen);
  }
};

// What a worker is doing, in memory that its parent can read after a crash.
struct Journal {
  static constexpr std::size_t kMaxSteps = 128;
  static constexpr std::size_t kMaxEnds = 1024;
  enum class Ending : std::uint8_t { Unknown, Crash, Hang, Exit };
  using Text = std::array<char, 128>;

  // It changes with each tick, and is odd while the game's code may be running.
  std::atomic<std::uint64_t> heartbeat;
  std::atomic<float> hangSeconds;
  std::atomic<float> slowestTickSeconds;

  std::int64_t tick;
  std::int64_t sceneTick;
  std::int64_t ticksPlayed;
  Text scene;
  Vec3 playerPlace;
  int inputChanges;
  bool isInDraw;
  std::size_t stepCount;  // Of the path and the new steps together, with the one that is running.
  std::array<Step, kMaxSteps> newSteps;
  std::array<StepEnd, kMaxEnds> ends;

  Ending ending;
  platform::CrashCause crashCause;
  Text hook;
  Text object;
  std::uint32_t objectId;
};

static_assert(sizeof(Journal) <= platform::Channel::kSharedBytes);

}  // namespace butai::playtest
