#include "level_review.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "butai/collision/aabb_tree.hpp"
#include "butai/collision/shape.hpp"
#include "butai/nav/grid.hpp"
#include "spawn_review.hpp"
#include "text/strings.hpp"
#include "up_axis.hpp"

namespace butai::tool {
namespace {

constexpr std::size_t kMaxRegionsListed = 5;
constexpr std::size_t kMaxObjectsListed = 20;

std::string CellText(nav::Cell cell) { return "cell " + std::to_string(cell.x) + "," + std::to_string(cell.y); }

class Reviewer {
 public:
  Reviewer(const level::Level& level, const WalkableSurface* walkable) : level_(level), walkable_(walkable) {
    for (const level::Object& object : level.objects) roles_.push_back(RoleOf(object.kind));
  }

  Review Run() {
    if (level_.grid) FindUnreachableRegions();
    if (level_.mesh && LiesOnItsSide(*level_.mesh)) {
      Warn(
          "the mesh seems to lie on its side, with Z up; export it with Y up (in Blender, set Up Axis to Y for OBJ, "
          "or turn on Transform > +Y Up for glTF)");
    }
    if (walkable_ != nullptr && !walkable_->whyEmpty.empty()) Warn(walkable_->whyEmpty);
    const SpawnProblems spawnProblems = walkable_ != nullptr ? FindSpawnProblems(level_, *walkable_) : SpawnProblems();
    IndexSolids();
    for (std::size_t i = 0; i < level_.objects.size(); ++i) {
      if (roles_[i] == Role::Floor || roles_[i] == Role::Solid) continue;
      const level::Object& object = level_.objects[i];
      std::string problem = DescribeProblem(object);
      if (problem.empty() && spawnProblems.contains(i)) problem = spawnProblems.at(i);
      if (problem.empty()) continue;
      review_.misplaced.push_back(i);
      if (review_.misplaced.size() <= kMaxObjectsListed)
        review_.warnings.push_back(
            {object.where, "this " + text::Quote(object.where.line > 0 ? object.kind : object.name) + problem});
    }
    if (review_.misplaced.size() > kMaxObjectsListed) {
      Warn(std::to_string(review_.misplaced.size() - kMaxObjectsListed) + " more objects are in walls or out of reach");
    }
    return std::move(review_);
  }

 private:
  struct Region {
    nav::Cell first;
    std::size_t size = 0;
  };

  void Warn(std::string text) { review_.warnings.push_back({{level_.file}, std::move(text)}); }
  [[nodiscard]] nav::Cell CellOf(const level::Object& object) const {
    return nav::CellAt(ToGround(object.position) - level_.grid->origin);
  }
  [[nodiscard]] bool IsFloor(nav::Cell cell) const { return level_.grid->Cost(cell.x, cell.y) != level::kWall; }
  [[nodiscard]] std::size_t IndexOf(nav::Cell cell) const {
    return static_cast<std::size_t>(cell.y) * level_.grid->width + cell.x;
  }

  // Four neighbours are enough, because a diagonal step needs both cells beside it free.
  std::size_t FloodFill(nav::Cell start, bool mark) {
    std::size_t size = 0;
    const auto visit = [&](nav::Cell cell) {
      if (!IsFloor(cell) || review_.unreachable[IndexOf(cell)] == mark) return;
      review_.unreachable[IndexOf(cell)] = mark;
      queue_.push_back(cell);
      ++size;
    };
    for (visit(start); !queue_.empty(); queue_.pop_front()) {
      const nav::Cell cell = queue_.front();
      visit({cell.x + 1, cell.y});
      visit({cell.x - 1, cell.y});
      visit({cell.x, cell.y + 1});
      visit({cell.x, cell.y - 1});
    }
    return size;
  }

  void FindUnreachableRegions() {
    const level::Grid& grid = *level_.grid;
    review_.unreachable.resize(grid.cells.size());
    std::optional<nav::Cell> start;
    for (std::size_t i = 0; i < roles_.size() && !start; ++i) {
      if (roles_[i] == Role::Player && IsFloor(CellOf(level_.objects[i]))) start = CellOf(level_.objects[i]);
    }
    if (start) FloodFill(*start, true);
    from_ = start ? "the player" : "the largest part of the map";

    std::vector<Region> largest;
    std::size_t regions = 0;
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const Region region{{x, y}, FloodFill({x, y}, true)};
        if (region.size == 0) continue;
        ++regions;
        largest.insert(
            std::find_if(largest.begin(), largest.end(), [&](const Region& other) { return other.size < region.size; }),
            region);
        largest.resize(std::min(largest.size(), kMaxRegionsListed + 1));
      }
    }
    if (!start && regions == 0) return Warn("every cell is a wall; --legend can make some of them floor");
    if (!start) {
      start = largest[0].first;
      largest.erase(largest.begin());
      --regions;
    }
    FloodFill(*start, false);
    largest.resize(std::min(largest.size(), kMaxRegionsListed));
    for (const Region& region : largest) {
      Warn("a part of " + std::to_string(region.size) + (region.size == 1 ? " cell" : " cells") + ", at " +
           CellText(region.first) + ", can't be reached from " + from_);
    }
    if (regions > largest.size())
      Warn("smaller parts that can't be reached either: " + std::to_string(regions - largest.size()));
  }

  void IndexSolids() {
    std::vector<collision::Aabb> boxes;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      const level::Object& object = level_.objects[i];
      if (roles_[i] != Role::Solid || !object.points.empty()) continue;
      boxes.push_back(collision::Bounds(collision::Shape::Box(object.position, object.size, object.Rotation())));
      solids_.push_back(&object);
    }
    solidTree_ = collision::AabbTree(boxes);
  }

  [[nodiscard]] const level::Object* SolidAt(Vec3 point) const {
    const level::Object* found = nullptr;
    solidTree_.Query({point, point}, [&](std::uint32_t index) {
      const level::Object& solid = *solids_[index];
      const Vec3 local = Inverse(solid.Rotation()) * (point - solid.position);
      constexpr float kTolerance = 1e-3f;  // an object on the surface is not inside
      const auto within = [&](int axis) { return 2 * std::abs(local[axis]) < std::abs(solid.size[axis]) - kTolerance; };
      if (within(0) && within(1) && within(2)) found = &solid;
      return found == nullptr;
    });
    return found;
  }

  [[nodiscard]] bool HasGroundBelow(Vec3 point) const {
    constexpr float kMaxSinking = 0.3f;
    const Vec3 from = point + kUp * kMaxSinking;
    const Vec3 to{point.x, std::min(level_.mesh->Bounds().low.y, point.y) - 1, point.z};
    const auto isBelow = [&](const level::Object& box) {
      const Role role = RoleOf(box.kind);
      return (role == Role::Floor || role == Role::Solid) && box.position.y < from.y;
    };
    // A game may build its floors from empty nodes, so with any of those, nothing can be said.
    return level_.mesh->Raycast(from, to) || std::any_of(level_.objects.begin(), level_.objects.end(), isBelow);
  }

  [[nodiscard]] std::string DescribeProblem(const level::Object& object) const {
    // The middle of a polyline's box is not a place where anything stands.
    if (!object.points.empty()) return "";
    if (const level::Object* solid = SolidAt(object.position)) {
      return " is inside the " + (solid->where.line > 0
                                      ? text::Quote(solid->kind) + " of line " + std::to_string(solid->where.line)
                                      : text::Quote(solid->name));
    }
    if (level_.mesh && RoleOf(object.kind) == Role::Player && !HasGroundBelow(object.position))
      return " has no ground below it";
    if (!level_.grid) return "";
    const nav::Cell cell = CellOf(object);
    if (cell.x < 0 || cell.y < 0 || cell.x >= level_.grid->width || cell.y >= level_.grid->height)
      return " is outside the grid";
    if (!IsFloor(cell)) return " is inside a wall, at " + CellText(cell);
    return review_.unreachable[IndexOf(cell)] ? ", at " + CellText(cell) + ", can't be reached from " + from_ : "";
  }

  const level::Level& level_;
  const WalkableSurface* walkable_;
  std::vector<Role> roles_;
  Review review_;
  std::string from_;
  std::deque<nav::Cell> queue_;
  std::vector<const level::Object*> solids_;
  collision::AabbTree solidTree_;
};

}  // namespace

Role RoleOf(std::string_view kind) {
  std::string name = text::Fold(kind);
  while (!name.empty() && text::IsDigit(name.back())) name.pop_back();
  const auto endsWithAny = [&](std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return name.ends_with(word); });
  };
  if (name.starts_with("player") || name.starts_with("プレイヤー")) return Role::Player;
  if (endsWithAny({"enemy", "monster", "boss", "guard", "npc", "hero", "character", "spawn", "spawner", "spawnpoint",
                   "start", "敵", "ボス"})) {
    return Role::Character;
  }
  if (endsWithAny({"floor", "ground", "床", "地面"})) return Role::Floor;
  const bool isBox = name == "box" || name == "fixedbox" || name == "箱";
  if (isBox || endsWithAny({"wall", "block", "pillar", "壁", "柱"})) return Role::Solid;
  const bool isProp = endsWithAny({"light", "lamp", "camera"});
  return !isProp && (name.starts_with("enemy") || name.starts_with("spawn")) ? Role::Character : Role::Other;
}

Review ReviewLevel(const level::Level& level, const WalkableSurface* walkable) {
  return Reviewer(level, walkable).Run();
}

}  // namespace butai::tool
