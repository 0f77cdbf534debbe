// Every enumerator, with its number.
#include <butai/butai.hpp>

namespace compat::enums {

using namespace butai;

// Whether the values count up from `first`.
template <class Enum>
constexpr bool CountFrom(int first, std::initializer_list<Enum> values) {
  for (const Enum value : values) {
    if (static_cast<int>(value) != first++) return false;
  }
  return true;
}

static_assert(CountFrom(0, {collision::ShapeKind::Sphere, collision::ShapeKind::Capsule, collision::ShapeKind::Box}));
static_assert(CountFrom(0,
                        {combat::Stance::Default, combat::Stance::Jump, combat::Stance::WindUp, combat::Stance::Swing,
                         combat::Stance::Poke, combat::Stance::Stagger, combat::Stance::Die}));
static_assert(CountFrom(0,
                        {Primitive::Box, Primitive::Sphere, Primitive::Capsule, Primitive::Cylinder, Primitive::Cone}));
static_assert(CountFrom(0, {Texture::Plain, Texture::Checker, Texture::Tiles, Texture::Bricks, Texture::Planks,
                            Texture::Grass, Texture::Stone}));
static_assert(CountFrom(0, {Anchor::TopLeft, Anchor::Top, Anchor::TopRight, Anchor::Left, Anchor::Center, Anchor::Right,
                            Anchor::BottomLeft, Anchor::Bottom, Anchor::BottomRight}));
static_assert(CountFrom(0, {fsm::Cause::Start, fsm::Cause::Guard, fsm::Cause::Timer, fsm::Cause::Event,
                            fsm::Cause::Request, fsm::Cause::Redirect}));
static_assert(CountFrom(0, {fsm::Effect::Stay, fsm::Effect::Change, fsm::Effect::Push, fsm::Effect::Pop}));
static_assert(CountFrom(0, {fsm::History::Forget, fsm::History::Shallow, fsm::History::Deep}));
static_assert(CountFrom(0, {Easing::Linear,    Easing::InSine,     Easing::OutSine,      Easing::InOutSine,
                            Easing::InQuad,    Easing::OutQuad,    Easing::InOutQuad,    Easing::InCubic,
                            Easing::OutCubic,  Easing::InOutCubic, Easing::InExpo,       Easing::OutExpo,
                            Easing::InOutExpo, Easing::InBack,     Easing::OutBack,      Easing::InOutBack,
                            Easing::InElastic, Easing::OutElastic, Easing::InOutElastic, Easing::InBounce,
                            Easing::OutBounce, Easing::InOutBounce}));
static_assert(CountFrom(0, {nav::PathStatus::Found, nav::PathStatus::Partial, nav::PathStatus::StartBlocked,
                            nav::PathStatus::GoalBlocked, nav::PathStatus::Unreachable, nav::PathStatus::OutOfBounds,
                            nav::PathStatus::OutOfBudget}));
static_assert(CountFrom(0, {nav::PathMethod::Auto, nav::PathMethod::AStar}));
static_assert(CountFrom(0, {Tilt::MoveLeft, Tilt::MoveRight, Tilt::MoveDown, Tilt::MoveUp, Tilt::LookLeft,
                            Tilt::LookRight, Tilt::LookDown, Tilt::LookUp}));
static_assert(CountFrom(0, {InputControl::Kind::Unbound, InputControl::Kind::PadButton, InputControl::Kind::PadTilt,
                            InputControl::Kind::Keyboard, InputControl::Kind::Mouse}));
static_assert(CountFrom(0, {AudioBus::Master, AudioBus::Effects, AudioBus::Music}));
static_assert(CountFrom(0, {CellDrawing::Nothing, CellDrawing::Grid, CellDrawing::Costs}));
static_assert(CountFrom(0, {Button::A, Button::B, Button::X, Button::Y, Button::Up, Button::Down, Button::Left,
                            Button::Right, Button::LeftShoulder, Button::RightShoulder, Button::LeftTrigger,
                            Button::RightTrigger, Button::LeftStick, Button::RightStick, Button::Back, Button::Start}));
static_assert(CountFrom(4, {Key::A,        Key::B,      Key::C,      Key::D,           Key::E,
                            Key::F,        Key::G,      Key::H,      Key::I,           Key::J,
                            Key::K,        Key::L,      Key::M,      Key::N,           Key::O,
                            Key::P,        Key::Q,      Key::R,      Key::S,           Key::T,
                            Key::U,        Key::V,      Key::W,      Key::X,           Key::Y,
                            Key::Z,        Key::Digit1, Key::Digit2, Key::Digit3,      Key::Digit4,
                            Key::Digit5,   Key::Digit6, Key::Digit7, Key::Digit8,      Key::Digit9,
                            Key::Digit0,   Key::Enter,  Key::Escape, Key::Backspace,   Key::Tab,
                            Key::Space,    Key::Minus,  Key::Equals, Key::LeftBracket, Key::RightBracket,
                            Key::Backslash}));
static_assert(CountFrom(51, {Key::Semicolon, Key::Apostrophe, Key::Grave, Key::Comma, Key::Period, Key::Slash,
                             Key::CapsLock, Key::F1, Key::F2, Key::F3, Key::F4, Key::F5, Key::F6, Key::F7, Key::F8,
                             Key::F9, Key::F10, Key::F11, Key::F12}));
static_assert(CountFrom(73, {Key::Insert, Key::Home, Key::PageUp, Key::Delete, Key::End, Key::PageDown, Key::Right,
                             Key::Left, Key::Down, Key::Up}));
static_assert(CountFrom(89, {Key::Keypad1, Key::Keypad2, Key::Keypad3, Key::Keypad4, Key::Keypad5, Key::Keypad6,
                             Key::Keypad7, Key::Keypad8, Key::Keypad9, Key::Keypad0}));
static_assert(CountFrom(224, {Key::LeftControl, Key::LeftShift, Key::LeftAlt}));
static_assert(CountFrom(228, {Key::RightControl, Key::RightShift, Key::RightAlt}));
static_assert(CountFrom(0, {MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back,
                            MouseButton::Forward}));
static_assert(CountFrom(0, {InputSource::Script, InputSource::Keyboard, InputSource::Gamepad}));
static_assert(CountFrom(0, {NavStatus::Idle, NavStatus::Pending, NavStatus::Moving, NavStatus::Arrived,
                            NavStatus::Unreachable, NavStatus::Stuck}));
static_assert(CountFrom(0, {steering::Combine::ByWeight, steering::Combine::ByPriority}));

}  // namespace compat::enums
