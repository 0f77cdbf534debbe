// Attacks, dodges and guards as data. Lengths are in metres, and times in seconds.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/stage/animator.hpp"

namespace butai::detail {
struct MoveTable;
}

namespace butai::combat {

/// A part of a move, in seconds from its start unless stated. The default is no time at all.
struct Interval {
  float from = 0;
  float to = 0;
};

/// A capsule that hits what it meets while its move is active. It is in the fighter's space, with +Z ahead of its
/// centre, and grows with the object's scale.
struct HitShape {
  /// A blade that sweeps level through an angle, from right to left. A negative angle goes the other way.
  static HitShape Arc(float reach, float angle = kPi, float radius = 0.15f);
  /// A blade that goes straight ahead.
  static HitShape Thrust(float reach, float radius = 0.15f);
  /// A blade along a joint's Y axis, which goes where the move's clip takes it. It reads the model.
  static HitShape OnJoint(AssetName joint, float length, float radius = 0.15f);
  /// A ball, as for a slam.
  static HitShape Area(float radius, float ahead = 0);
  /// A ball where the fighter's target stood as the move began, but no further off than `range`.
  static HitShape AreaAtTarget(float radius, float range);

  /// The centres of its two round ends.
  Vec3 base{};
  Vec3 tip{};
  float radius = 0.15f;
  /// If set, it is in that joint's space.
  AssetName joint{};
  /// It turns about this axis, from one angle to the other, and moves by `shift`.
  Vec3 axis = kUp;
  float fromAngle = 0;
  float toAngle = 0;
  Vec3 shift{};
  /// When it is live, in shares of the active time.
  Interval during{0, 1};
  /// Above 0 for AreaAtTarget.
  /// @private
  float targetRange = 0;
};

/// A projectile's flight and looks.
struct Shot {
  float speed = 16;
  float gravity = 0;
  float radius = 0.1f;
  /// It vanishes after flying this far.
  float range = 40;
  /// Where a move fires it from, in the fighter's space.
  Vec3 muzzle{};
  Color color = colors::kYellow;
  /// A model that points along +Z. Without one, it is a glowing bolt.
  AssetName file{};
};

/// A move that may follow another, and the window in which it may cut that one short.
struct FollowUp {
  /// From the end of the active time on.
  FollowUp(const char* name) : move(name) {}
  FollowUp(std::string name, float opens, float closes = std::numeric_limits<float>::infinity())
      : move(std::move(name)), window(Interval{opens, closes}) {}

  std::string move;
  std::optional<Interval> window;
};

enum class StartsWhen : std::uint8_t { OnGround, InAir, Anywhere };

struct Move {
  std::string name{};
  /// A second name, which several moves may share: the first of them that can start answers to it.
  std::string input{};
  /// It is stretched to the move's times.
  AssetName clip{};
  /// A joint. The clip then moves only that and all below it, so the legs can walk.
  AssetName layer{};
  /// The shares of the clip, from 0 to 1, that play in the active time. By default, those in which a hit shape on a
  /// joint moves fastest.
  Interval stroke{};

  float windUp = 0.2f;
  float active = 0.15f;
  float recovery = 0.3f;
  /// It stays active for as long as Fighter::Hold is called.
  bool isHeld = false;
  /// From its end until it can start again.
  float cooldown = 0;
  StartsWhen starts = StartsWhen::OnGround;

  std::vector<HitShape> hits{};
  /// Fired at the fighter's target, or straight ahead, as the move becomes active.
  std::optional<Shot> shot{};
  /// During the wind-up, the ground shows where it will hit.
  bool warns = false;
  int damage = 10;
  /// The speed that it gives to whoever it staggers.
  float knockBack = 3;
  /// The same, upward.
  float launch = 0;
  float poiseDamage = 1;
  /// For which it stops the attacker and the victim.
  float hitStop = 0.07f;
  bool canBeGuarded = true;

  /// How far forward it goes in the active time.
  float lunge = 0;
  /// Its clip moves the fighter. It reads the model.
  bool rootMotion = false;
  /// The share of its speed at which the fighter can still walk.
  float walkShare = 0;
  /// How fast it turns to the fighter's target in the wind-up, or while it guards, in radians a second.
  float turnSpeed = 12;

  /// Added to the fighter's own until the move's recovery.
  float poise = 0;
  /// Blows pass through the fighter.
  Interval invulnerable{};
  /// While the move is active, blows from within this angle do no harm.
  float guardArc = 0;
  /// A blow from within that angle then staggers its attacker.
  Interval parry{};

  std::vector<FollowUp> next{};
};

/// What a fighter's Animator plays outside its moves. With no `walk`, that is left to the game.
struct StanceClips {
  /// Blended by the speed along the ground.
  std::vector<Animator::BlendPoint> walk{};
  AssetName jump{};
  AssetName stagger{};
  AssetName death{};
};

/// The moves that many fighters share. It is checked as it is made, and must outlive them.
class MoveSet {
 public:
  explicit MoveSet(std::vector<Move> moves, StanceClips clips = {});
  explicit MoveSet(std::initializer_list<Move> moves, StanceClips clips = {})
      : MoveSet(std::vector<Move>(moves), std::move(clips)) {}
  MoveSet(const MoveSet&) = delete;
  MoveSet& operator=(const MoveSet&) = delete;
  ~MoveSet();

  /// @private
  [[nodiscard]] const butai::detail::MoveTable& Table() const;

 private:
  std::unique_ptr<const butai::detail::MoveTable> table_;
};

}  // namespace butai::combat
