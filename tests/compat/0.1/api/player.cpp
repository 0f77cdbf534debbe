// What a player presses, sees, hears and keeps.
#include <gtest/gtest.h>

#include <butai/stage.hpp>
#include <butai/ui.hpp>

namespace compat::player {

using namespace butai;

constexpr InputAction kFire{.name = "Fire", .defaults = {Button::X, Key::J, MouseButton::Left, Tilt::LookUp}};

TEST(Player, InputBecomesActions) {
  Input input{.move = {0, 1},
              .look = {},
              .drag = {},
              .wheel = 0,
              .pointer = {},
              .buttons = {},
              .keys = {},
              .mouse = {},
              .pads = {},
              .source = InputSource::Script};
  input.pads[kMaxPlayers - 1] = Pad{.move = {1, 0}, .look = {}, .triggers = {}, .buttons = {}, .connected = true};
  EXPECT_EQ(input.OfPlayer(kMaxPlayers - 1).move, Vec2(1, 0));
  Switches keys = input.keys;
  keys.Press(Key::J);
  EXPECT_TRUE(keys.AnyPressed() && keys.WasPressed(Key::J) && keys.IsHeld(Key::J));
  input.keys = keys;
  keys.NextTick();
  keys.Release(Key::J);
  EXPECT_TRUE(keys.WasReleased(Key::J));

  Stage stage;
  const GameObject& object = stage.AddGameObject();
  stage.Step(input);
  input.NextTick();
  EXPECT_NE(object.GetInput(), input);
  Actions player(object, 0);
  EXPECT_TRUE(player.IsHeld(kFire) && player.WasPressed(kFire) && !player.WasReleased(actions::kJump));
  const StickActions stick{
      .left = actions::kLook.left, .right = kFire, .down = actions::kMove.down, .up = actions::kMove.up};
  EXPECT_EQ(player.Strength(kFire) + player.Axis(stick.left, stick.right) + player.Stick(actions::kMove).y, 3);
  EXPECT_TRUE(player.PressedControl());
  const InputControl key = Key::K;
  EXPECT_TRUE(!key.IsOnPad() && key.kind == InputControl::Kind::Keyboard && key.code == 14 && key.Label() == "K");
  player.Rebind(kFire, key, {actions::kJump});
  player.Bind(kFire, {key});
  EXPECT_EQ(player.Controls(kFire), std::vector{key});
  Actions(stage).ResetBindings();
  EXPECT_FALSE(player.Label(kFire).empty());
}

struct Overhead : CameraRig {
  bool Aim(Camera& camera) override {
    camera = {.eye = 9.0f * kUp, .target = {}, .fieldOfView = 1, .up = {0, 0, -1}};
    return true;
  }
};

TEST(Player, WalksRelativeToTheCamera) {
  Stage stage;
  AddFloor(stage, {20, 20});
  GameObject& hero = stage.AddGameObject();
  hero.SetPosition(kUp);
  hero.AddComponent(Collider::Sphere(1));
  const PlayerControl& control = hero.AddComponent(PlayerControl(PlayerControlOptions{
      .speed = 6, .inertia = 0, .damping = 3, .jumpSpeed = 4, .fallLimit = -10, .debugText = true, .player = 0}));
  stage.AddGameObject<Overhead>();
  const Camera& camera = stage.GetCamera();
  EXPECT_EQ(stage.CameraRelative({1, 0}), camera.Right());
  EXPECT_EQ(camera.DirectionThrough({}), -kUp);
  EXPECT_NEAR(camera.Project(camera.GroundUnder({0.5f, 0}, 1).value()).value().x, 0.5f, 1e-4f);

  const auto& orbit = stage.AddGameObject<OrbitCamera>(hero, OrbitOptions{.height = 0.25f,
                                                                          .arm = 7,
                                                                          .minArm = 2,
                                                                          .maxArm = 20,
                                                                          .yaw = 0,
                                                                          .elevation = 0.5f,
                                                                          .fieldOfView = 1,
                                                                          .turnSpeed = 2,
                                                                          .walls = kAllLayers,
                                                                          .player = 0,
                                                                          .lookOver = 1});
  stage.SetCameraRig(orbit);
  for (int tick = 0; tick < 60; ++tick) stage.Step({.move = {0, 1}});
  EXPECT_NEAR(stage.Get(orbit.target).Position().z - control.start.z, control.options.speed + orbit.options.yaw, 0.3f);
}

void DrawTheWorld(DrawList& list) {
  const Color color{.r = 1, .g = 0, .b = 0, .a = 1};
  EXPECT_EQ(Lerp(Color::Hex(0xFF0000), color.WithAlpha(0), 0), color);
  const ImagePart part{.from = {0, 0}, .to = {1, 1}};
  list.AddShape(Primitive::Cone, {}, kNoRotation, Vec3(1),
                Material{.color = color,
                         .texture = Texture::Plain,
                         .eyes = false,
                         .glow = 0,
                         .gloss = 0,
                         .castsShadow = true,
                         .image = {},
                         .imageSize = 1});
  const std::array pose{ClipTime{.clip = "Run", .weight = 1, .time = 0, .loop = true, .inLengths = false}};
  list.AddModel("a.glb", {}, kNoRotation, 1, ModelStyle{.color = color, .glow = 0, .castsShadow = true, .hidden = {}},
                pose);
  list.AddLine({}, kUp, colors::kGray, 2);
  list.AddTriangle({}, kUp, Vec3(1), colors::kRed, colors::kOrange, colors::kYellow);
  list.AddPanel({}, Vec2(1), colors::kGreen, {});
  list.AddGlow({}, 1, colors::kCyan);
  list.AddLight({}, 1, colors::kBlue);
  list.AddBillboard({}, Vec2(1),
                    BillboardStyle{.color = colors::kPurple, .image = {}, .additive = true, .turn = 0, .part = part});
  list.AddLabel({}, "a", LabelStyle{.color = colors::kBrown, .size = 20, .worldSize = 0, .font = {}});
  list.AddText("a", TextStyle{.anchor = Anchor::Top,
                              .offset = {},
                              .size = 20,
                              .color = colors::kSand,
                              .background = colors::kClear,
                              .pivot = Anchor::Top,
                              .font = {},
                              .width = 0,
                              .outlined = true});
  list.AddRect(RectStyle{.anchor = Anchor::Top,
                         .offset = {},
                         .size = {},
                         .color = colors::kGrass,
                         .radius = 0,
                         .outline = 0,
                         .outlineColor = colors::kStone,
                         .pivot = {}});
  list.AddImage("a.png", ImageStyle{.anchor = Anchor::Top,
                                    .offset = {},
                                    .size = {},
                                    .color = color,
                                    .part = part,
                                    .pivot = {},
                                    .turn = 0,
                                    .smooth = true});
  list.AddFade(colors::kBlack);
}

void DrawTheHud(DrawList& list) {
  const ui::GaugeStyle style{
      .anchor = Anchor::Top, .offset = {}, .size = {9, 1}, .color = {}, .background = {}, .lossColor = {}, .image = {}};
  ui::Gauge gauge(style);
  gauge.Update(0.5f, 0.1f);
  gauge.Draw(list);
  ui::DrawGauge(list, 0.5f, gauge.style);
  const ui::NumberStyle number{
      .anchor = Anchor::Top, .offset = {}, .size = 9, .color = {}, .digits = 2, .font = {}, .image = {}, .width = 1};
  ui::DrawNumber(list, 7, number);
  ui::DrawClock(list, 7, number);
  EXPECT_EQ(ui::FormatClock(65.25), "1:05.25");
}

TEST(Player, SeesModelsAndParticles) {
  Stage stage;
  stage.GetEnvironment() = Environment{
      .sunDirection = -kUp, .sunColor = {}, .ambient = {}, .sky = {}, .fog = {}, .fogDistance = 9, .shadowDistance = 9};
  const AssetName name = std::string("Hand");
  EXPECT_TRUE(name == "Hand" && name.Text() == std::string_view(name) && !name.IsEmpty() && AssetName() < name);
  const AssetNames hidden = AssetNames{"Cape"}.With("Hat");
  EXPECT_EQ(hidden.Text(), "Cape\nHat\n");
  GameObject& hero = stage.AddGameObject();
  hero.AddComponent(Model{.color = {},
                          .texture = Texture::Plain,
                          .eyes = true,
                          .shape = Primitive::Box,
                          .size = Vec3(1),
                          .glow = 0,
                          .gloss = 0,
                          .castsShadow = true,
                          .visible = true,
                          .image = {},
                          .imageSize = 1,
                          .file = {},
                          .offset = {},
                          .scale = 1,
                          .turn = 0,
                          .hidden = hidden});
  Animator& animator = hero.AddComponent(Animator("Idle"));
  animator.Play("Run", ClipOptions{.loop = true, .speed = 1, .fade = 0.2f, .duration = 0, .start = 0});
  animator.Restart("Swing");
  EXPECT_EQ(animator.Clip(), "Swing");
  AttachToJoint(stage.AddGameObject(), hero, name, Transform{});

  const ModelInfo info = LoadModel(COMPAT_FILES "/triangle.gltf");
  EXPECT_TRUE(info.isLoaded && info.triangles == 1 && info.high - info.low == Vec3(1, 1, 0) &&
              info.nodes.at(0) == "Sail");
  const ModelInfo::Clip& clip = info.clips.at(0);
  EXPECT_TRUE(clip.name == "Rise" && clip.seconds == 1);

  const ParticleStyle style{.count = 3,
                            .rate = 9,
                            .life = 1,
                            .speed = 1,
                            .variation = 0,
                            .direction = kUp,
                            .cone = 1,
                            .radius = 0,
                            .gravity = {},
                            .drag = 0,
                            .startSize = 1,
                            .endSize = 1,
                            .startColor = {},
                            .endColor = {},
                            .fadeIn = 0,
                            .image = {},
                            .additive = false,
                            .spin = 0,
                            .streak = 0,
                            .lightRange = 0};
  const Emitter& emitter = hero.AddComponent(Emitter(style.Scaled(2).Colored(colors::kRed), kUp));
  EXPECT_EQ(emitter.style.startSize + emitter.offset.y, 3);
  AddBurst(stage, particles::Sparks(), {});
  stage.Step();
  DrawList list;
  stage.Draw(list, 0.5f);
  for (const ParticleStyle& preset : {particles::Dust(), particles::Smoke(), particles::Fire()}) {
    DrawBurst(list, preset, {}, 0.1, 1);
    DrawStream(list, preset, {}, 0.1, 2, 1);
  }
  DrawTheWorld(list);
  DrawTheHud(list);
  list.Clear();
  EXPECT_TRUE(list.environment.fogDistance == 9 && list.camera.eye == stage.GetCamera().eye);
}

TEST(Player, HearsAndSaves) {
  Stage stage;
  GameObject& fire = stage.AddGameObject();
  const SoundOptions options{.volume = 1, .pitch = 1, .range = 30};
  fire.AddComponent(SoundLoop{.sound = "fire.wav", .options = options, .enabled = true});
  Audio audio(fire);
  audio.Play("a.wav", options);
  audio.PlayAt("a.wav", kUp, options);
  audio.PlayMusic("a.ogg", MusicOptions{.volume = 1, .fade = 1, .loop = true});
  audio.StopMusic(1);
  audio.SetVolume(AudioBus::Music, 0.5f);
  EXPECT_EQ(Audio(stage).Volume(AudioBus::Music), 0.5f);

  SaveData save(fire);
  save.Set("a.number", 1);
  save.Set("a.text", "東");
  EXPECT_TRUE(save.GetInt("a.number", 0) == 1 && save.GetFloat("a.number", 0) == 1 && save.GetBool("a.number", false));
  EXPECT_EQ(SaveData(stage).GetText(save.Keys("a.").at(1), ""), "東");
  save.Remove("a.text");
  EXPECT_FALSE(save.Has("a.text"));
}

TEST(Player, WorksAMenu) {
  Stage stage;
  stage.GetData<ui::Theme>() = {.font = {},
                                .textSize = 26,
                                .text = {},
                                .accent = {},
                                .selectedText = {},
                                .panel = {},
                                .shade = {},
                                .moveSound = {},
                                .chooseSound = {},
                                .backSound = {}};
  const ui::Menu::Callback quit = [](Stage& on) { on.Quit(); };
  ui::AddPauseButton(stage, quit);
  auto& menu = stage.AddGameObject<ui::Menu>(
      ui::MenuOptions{.title = "a", .text = "b", .pauses = true, .offset = {}, .width = 440, .delay = 0});
  menu.AddSlider("Volume", 0.5f, [](Stage& /*on*/, float /*value*/) {}, 0.1f);
  menu.AddChoice("Skill", {"Easy", "Hard"}, 0, [](Stage& /*on*/, int /*index*/) {});
  menu.Add("", quit) = ui::MenuItem{.label = "Quit", .hint = "", .enabled = true, .closes = true};
  menu.AddBack("Back", {});
  menu.Select(2);
  EXPECT_TRUE(menu.GetItem(menu.Selected()).label == "Quit" && menu.options.pauses);
  stage.Step();
  stage.Step();
  Input input;
  input.buttons.Press(Button::A);
  stage.Step(input);
  EXPECT_TRUE(stage.HasQuit());
}

}  // namespace compat::player
