#include "app/windowed.hpp"

#ifdef BUTAI_WINDOW
#include "window/play.hpp"
#include "window/screenshot.hpp"
#endif

namespace butai::app {
namespace {

constexpr const char* kHowToRunHeadless = "\nTo run without a window, add --headless --ticks 600.";

}  // namespace

#ifdef BUTAI_WINDOW

namespace {

class SessionGame final : public window::Game {
 public:
  explicit SessionGame(Session& session) : session_(session) {}

  void Step(const window::Controls& controls) override {
    input_.NextTick();
    input_.move = controls.move;
    input_.look = controls.look;
    input_.drag = controls.drag;
    input_.wheel = controls.wheel;
    const auto set = [&](Button button, bool down) {
      down ? input_.buttons.Press(button) : input_.buttons.Release(button);
    };
    set(Button::A, controls.a);
    set(Button::B, controls.b);
    set(Button::X, controls.x);
    session_.Step(input_);
  }
  [[nodiscard]] bool IsOver() const override { return session_.IsOver(); }
  [[nodiscard]] double TickSeconds() const override { return session_.GetStage().TickLength(); }
  void Draw(DrawList& list, float blend) override { session_.GetStage().Draw(list, blend); }
  std::vector<std::string> TakeNotices() override { return session_.TakeNotices(); }

 private:
  Session& session_;
  Input input_;
};

}  // namespace

void PlayInWindow(Session& session, const std::string& title, const std::string& help) {
  SessionGame game(session);
  try {
    window::PlayInWindow(game, {.title = title, .help = help});
  } catch (const window::WindowError& error) {
    throw InputError({}, std::string(error.what()) + kHowToRunHeadless);
  }
}

void SaveScreenshot(const Stage& stage, const std::string& path) {
  DrawList list;
  stage.Draw(list);
  try {
    window::SaveScreenshot(list, path);
  } catch (const window::WindowError& error) {
    throw InputError({path}, error.what());
  }
}

#else

void PlayInWindow(Session& /*session*/, const std::string& /*title*/, const std::string& /*help*/) {
  throw InputError({}, std::string("this game was built with no window (BUTAI_WINDOW=OFF).") + kHowToRunHeadless);
}

void SaveScreenshot(const Stage& /*stage*/, const std::string& path) {
  throw InputError({path}, "this game was built with no renderer (BUTAI_WINDOW=OFF), so it can't draw");
}

#endif

}  // namespace butai::app
