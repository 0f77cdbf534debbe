#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "butai/math/vector.hpp"

namespace butai::nav {

/// How a link is crossed. A bake finds drops and jumps, and a game may add any kind.
enum class LinkKind : std::uint8_t { Drop, Jump, Ladder, Lift, Teleport };

/// "drop", "jump" and so on.
std::string_view ToString(LinkKind kind);

/// A set of kinds, such as `{LinkKind::Drop, LinkKind::Ladder}`.
class LinkKinds {
 public:
  constexpr LinkKinds() = default;
  constexpr LinkKinds(std::initializer_list<LinkKind> kinds) {
    for (const LinkKind kind : kinds) bits_ |= BitOf(kind);
  }

  [[nodiscard]] constexpr bool Has(LinkKind kind) const { return (bits_ & BitOf(kind)) != 0; }
  /// @private
  [[nodiscard]] constexpr std::uint8_t Bits() const { return bits_; }
  bool operator==(const LinkKinds&) const = default;

 private:
  static constexpr std::uint8_t BitOf(LinkKind kind) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
  }

  std::uint8_t bits_ = 0;
};

inline constexpr LinkKinds kAllLinks{LinkKind::Drop, LinkKind::Jump, LinkKind::Ladder, LinkKind::Lift,
                                     LinkKind::Teleport};

/// Names a link that a game has added. It is never 0.
using LinkId = std::uint32_t;

/// A connection between two places of a surface that is not walked: an off-mesh link.
struct Link {
  /// At the feet. Each goes to the nearest place where the agent can stand, within a metre and its radius.
  Vec3 from{};
  Vec3 to{};
  LinkKind kind = LinkKind::Ladder;
  /// A drop goes one way, whatever this says.
  bool twoWay = true;
  /// In metres of walking. 0 stands for its length, or for one cell if it is a teleport.
  float cost = 0;
};

/// A link as one agent crosses it.
struct LinkStep {
  /// Where that agent stands before and after.
  Vec3 from{};
  Vec3 to{};
  LinkKind kind = LinkKind::Drop;
  /// 0 for a link that the bake found.
  LinkId id = 0;
};

}  // namespace butai::nav
