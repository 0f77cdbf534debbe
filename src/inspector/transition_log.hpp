#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "butai/stage/stage.hpp"
#include "window/game.hpp"

namespace butai::inspector {

struct TimedChange {
  std::int64_t tick;
  fsm::Change change;
};

/// Passes a game through, and remembers the latest changes of every state machine on its stage.
/// It is there from the first tick, because the inspector is opened after something has gone wrong.
class TransitionLog final : public window::Game {
 public:
  /// Of all objects together; about 6 MB.
  static constexpr std::size_t kCapacity = 200'000;

  explicit TransitionLog(window::Game& game) : game_(game) {}

  /// The last `limit` changes of an object's machine up to the present tick, oldest first.
  std::vector<TimedChange> ChangesOf(std::uint32_t object, const fsm::Machine& machine, std::size_t limit = 200);

  void Step(const Input& input) override;
  Stage& GetStage() override { return game_.GetStage(); }
  [[nodiscard]] bool IsOver() const override { return game_.IsOver(); }
  std::vector<std::string> TakeNotices() override { return game_.TakeNotices(); }
  [[nodiscard]] std::string Problem() const override { return game_.Problem(); }
  [[nodiscard]] std::int64_t OldestTick() const override { return game_.OldestTick(); }
  [[nodiscard]] std::int64_t NewestTick() const override { return game_.NewestTick(); }
  void Seek(std::int64_t tick) override { game_.Seek(tick); }

 private:
  struct Entry {
    TimedChange timed;
    const fsm::Chart* chart;
    std::uint32_t object;
  };

  window::Game& game_;
  std::shared_ptr<std::deque<Entry>> entries_ = std::make_shared<std::deque<Entry>>();
};

}  // namespace butai::inspector
