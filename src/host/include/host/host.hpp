#pragma once

#include <vector>

#include "host/frame_clock.hpp"
#include "host/game.hpp"

namespace butai::host {

/// How time runs. The pause button and the inspector set it.
struct TimeControl {
  bool paused = false;
  /// Below 1 for slow motion.
  float speed = 1;
  /// Asks for one tick while paused.
  bool stepOnce = false;
};

/// Where a player's input comes from.
class InputDevice {
 public:
  virtual ~InputDevice() = default;

  /// The input for the next tick.
  virtual Input TakeInput() = 0;
  /// Forgets taps and drags that no tick has taken.
  virtual void DropPending() = 0;
  /// Whether the player has asked to pause or resume since the last call.
  virtual bool TakePause() = 0;
};

class Observer;

/// Runs a game in real time, one frame at a time. It has no loop and never waits, so a browser can drive it.
/// Frame time decides when ticks run, and never what they do.
class Host {
 public:
  explicit Host(Game& game) : game_(game) {}
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  /// Runs the ticks that are due after a frame of `seconds`.
  void Frame(double seconds, InputDevice& device);
  /// Runs one tick now.
  void Step(const Input& input);
  void Seek(std::int64_t tick);

  [[nodiscard]] Game& GetGame() const { return game_; }
  /// How far the picture is from the tick before (0) to the latest (1).
  [[nodiscard]] float Blend() const { return time.paused ? 1 : clock_.Blend(); }

  TimeControl time;

 private:
  friend class Observer;

  void SkipTowardFinding();
  void RunDueTicks(double seconds, InputDevice& device);

  Game& game_;
  FrameClock clock_;
  std::vector<Observer*> observers_;
  bool hasBegun_ = false;
};

/// Is told what a host does, for as long as it exists. Ticks that a seek runs again are not reported.
class Observer {
 public:
  explicit Observer(Host& host) : host_(host) { host.observers_.push_back(this); }
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() { std::erase(host_.observers_, this); }

  virtual void BeginFrame() {}
  virtual void BeforeTick() {}
  virtual void AfterTick() {}
  virtual void AfterSeek() {}

 protected:
  [[nodiscard]] Host& GetHost() const { return host_; }
  [[nodiscard]] Stage& GetStage() const { return host_.GetGame().GetStage(); }

 private:
  Host& host_;
};

}  // namespace butai::host
