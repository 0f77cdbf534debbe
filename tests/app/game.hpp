// A small game that uses every way in from outside, and the means to run it within a test.
#pragma once

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "butai/stage.hpp"
#include "host/session.hpp"
#include "play/play.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace butai::test {

/// Walks by the stick at a pace that its level gives, and counts presses of A. B reads a second file.
struct Walker : GameObject {
  float pace = 1;
  int presses = 0;
  int luck = 0;
  std::string sign;
  std::string signFile;

  void OnUpdate(float /*dt*/) override {
    SetPosition(Position() + Vec3(GetInput().move.x, 0, GetInput().move.y) * pace);
    luck = GetRandom().Int(0, 1'000'000);
  }
  void OnButtonPressed(Button button) override {
    if (button == Button::A) ++presses;
    if (button == Button::B) sign = GetStage().ReadFile(signFile).value_or("no sign");
  }
  void Describe(Fields& fields) const override {
    fields.Add("pace", pace);
    fields.Add("presses", presses);
    fields.Add("luck", luck);
    fields.Add("sign", sign);
  }
};

class GameTest : public testing::Test {
 protected:
  /// Its level is a file that holds one digit, the pace.
  RunOptions Game();
  /// Run, within this process.
  static ToolResult RunGame(const RunOptions& game, const std::vector<std::string>& flags,
                            const char* program = "walk");
  ToolResult Headless(std::vector<std::string> flags);
  /// As for a window, which the test stands in for.
  std::unique_ptr<host::Session> Open(std::vector<std::string> flags = {});
  /// Saves the level, and lets the session notice.
  void SaveLevel(host::Session& session, std::string_view bytes);

  [[nodiscard]] std::string Path(std::string_view name) const { return platform::ToUtf8(folder_.Path(name)); }
  [[nodiscard]] std::string Read(std::string_view name) const { return platform::ReadFile(Path(name)); }
  std::string Write(std::string_view name, std::string_view bytes) {
    return platform::ToUtf8(folder_.Write(name, bytes));
  }
  [[nodiscard]] std::vector<std::string> FileNames() const;

 private:
  ScratchFolder folder_;
  int saves_ = 0;
};

#ifndef _WIN32
/// Sets a variable of the environment while it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// No file may grow past `bytes` while it lives. Passing that is an error, and calls `handler`.
class FileSizeLimit {
 public:
  FileSizeLimit(rlim_t bytes, void (*handler)(int)) : handler_(std::signal(SIGXFSZ, handler)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};
#endif

inline Input WanderingInput(std::int64_t tick, std::uint64_t seed = 1) {
  Random random(seed, static_cast<std::uint64_t>(tick));
  Input input;
  input.move.x = static_cast<float>(random.Int(-7, 7)) / 10;
  input.move.y = static_cast<float>(random.Int(-7, 7)) / 10;
  if (random.Int(0, 9) == 0) input.buttons.Press(Button::A);
  return input;
}

inline testing::AssertionResult Says(const std::string& text, const std::string& phrase) {
  if (text.find(phrase) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << phrase << "' in: " << text;
}

}  // namespace butai::test
