#include "sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace butai::nav::detail {
namespace {

// A line of sight has this radius, so that it cannot slip between two walls that touch at a corner.
constexpr double kMinRadius = 1e-5;

// The ends in a fixed order, upper one first, which makes every answer symmetric to the last bit.
void OrderEnds(Vec2& from, Vec2& to) {
  if (to.y < from.y || (to.y == from.y && to.x < from.x)) std::swap(from, to);
}

// The area that a swept circle covers, in node coordinates: these are positive, so a cast rounds them down.
class Capsule {
 public:
  Capsule(Vec2 from, Vec2 to, double radius)
      : x_(double{from.x} + 1),
        y_(double{from.y} + 1),
        dx_(double{to.x} - from.x),
        dy_(double{to.y} - from.y),
        radius_(radius),
        left_(std::min(x_, x_ + dx_)),
        right_(std::max(x_, x_ + dx_)) {}

  [[nodiscard]] bool HitsWall(const ClearanceMap& clearance) const {
    const int top = static_cast<int>(y_ - radius_);
    const int bottom = static_cast<int>(y_ + dy_ + radius_);
    if (bottom - top < ClearanceMap::kBandRows / 2) {
      const Columns all = Widen(left_, right_);
      for (int y = top; y <= bottom; ++y) {
        if (HitsRow(clearance, y, all)) return true;
      }
      return false;
    }
    const double slope = dx_ / std::max(dy_, 1e-9);
    for (int first = top; first <= bottom;) {
      const int last = std::min(bottom, first | (kWordBits - 1));
      // A short line would only be tested twice.
      const bool isOpen = last - first >= ClearanceMap::kBandRows &&
                          IsFree(clearance.TileBand(first / kWordBits), ColumnsIn(first, last, slope));
      if (!isOpen && HitsBands(clearance, first, last, slope)) return true;
      first = last + 1;
    }
    return false;
  }

 private:
  struct Columns {
    int first;
    int last;
  };

  [[nodiscard]] Columns Widen(double left, double right) const {
    return {static_cast<int>(left - radius_), static_cast<int>(right + radius_)};
  }

  // At least the columns that the capsule covers in those rows.
  [[nodiscard]] Columns ColumnsIn(int firstRow, int lastRow, double slope) const {
    if (dy_ < 1) return Widen(left_, right_);
    const double enter = x_ + slope * std::max(firstRow - radius_ - y_, 0.0);
    const double leave = x_ + slope * std::min(lastRow + 1 + radius_ - y_, dy_);
    return Widen(std::min(enter, leave), std::max(enter, leave));
  }

  static bool IsFree(const Word* band, Columns columns) {
    return FindForward(band, columns.first, columns.last, true) > columns.last;
  }

  [[nodiscard]] bool HitsBands(const ClearanceMap& clearance, int top, int bottom, double slope) const {
    for (int band = top / ClearanceMap::kBandRows; band <= bottom / ClearanceMap::kBandRows; ++band) {
      const int first = std::max(top, band * ClearanceMap::kBandRows);
      const int last = std::min(bottom, (band + 1) * ClearanceMap::kBandRows - 1);
      const Columns columns = ColumnsIn(first, last, slope);
      if (IsFree(clearance.WallBand(band), columns)) continue;
      for (int y = first; y <= last; ++y) {
        if (HitsRow(clearance, y, columns)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool HitsRow(const ClearanceMap& clearance, int y, Columns columns) const {
    const Word* row = clearance.BlockedRow(y);
    for (int x = FindForward(row, columns.first, columns.last, true); x <= columns.last;) {
      const int end = FindForward(row, x, columns.last, false);
      if (HitsBox(x - x_, end - x_, y - y_, y + 1 - y_)) return true;
      x = FindForward(row, end, columns.last, true);
    }
    return false;
  }

  // The box is given relative to the capsule's upper end.
  [[nodiscard]] bool HitsBox(double left, double right, double top, double bottom) const {
    const double lengthSquared = dx_ * dx_ + dy_ * dy_;
    const double scaledRadiusSquared = radius_ * radius_ * lengthSquared;
    // The box's least and greatest distances to one side of the line, times its length.
    const double least = left * dy_ - std::max(top * dx_, bottom * dx_);
    const double greatest = right * dy_ - std::min(top * dx_, bottom * dx_);
    const double gap = std::max(least, -greatest);
    if (gap > 0 && gap * gap >= scaledRadiusSquared) return false;
    if (gap <= 0 && top <= dy_ && bottom >= 0 && left <= std::max(dx_, 0.0) && right >= std::min(dx_, 0.0)) return true;

    // The line misses the box, so they are nearest at an end of the one or at a corner of the other.
    const auto touchesEnd = [&](double x, double y) {
      const double across = x - std::clamp(x, left, right);
      const double down = y - std::clamp(y, top, bottom);
      return across * across + down * down < radius_ * radius_;
    };
    const auto touchesCorner = [&](double x, double y) {
      const double along = x * dx_ + y * dy_;
      const double aside = x * dy_ - y * dx_;
      return along > 0 && along < lengthSquared && aside * aside < scaledRadiusSquared;
    };
    return touchesEnd(0, 0) || touchesEnd(dx_, dy_) || touchesCorner(left, top) || touchesCorner(right, top) ||
           touchesCorner(left, bottom) || touchesCorner(right, bottom);
  }

  double x_;
  double y_;
  double dx_;
  double dy_;
  double radius_;
  double left_;
  double right_;
};

// When a line crosses the borders between cells on one axis, as fractions of its length.
struct Crossings {
  Crossings(float from, float to, int cell) : step(to < from ? -1 : 1) {
    if (from == to) return;
    interval = 1 / std::abs(double{to} - from);
    next = std::abs((step > 0 ? cell + 1 : cell) - double{from}) * interval;
  }

  int step;
  double interval = 0;
  double next = std::numeric_limits<double>::infinity();
};

}  // namespace

bool IsClear(const GridData& data, Vec2 from, Vec2 to, float radius) {
  const double testRadius = std::max(double{radius} - kClearanceTolerance, kMinRadius);
  const GridLayout& layout = data.Layout();
  const auto isInside = [&](Vec2 point) {
    return point.x >= testRadius && point.y >= testRadius && point.x + testRadius < layout.width &&
           point.y + testRadius < layout.height;
  };
  if (!isInside(from) || !isInside(to)) return false;
  OrderEnds(from, to);
  return !Capsule(from, to, testRadius).HitsWall(data.GetClearanceMap(1));
}

double LineLength(Vec2 from, Vec2 to) {
  const double across = double{to.x} - from.x;
  const double down = double{to.y} - from.y;
  return std::sqrt(across * across + down * down);
}

double LineCost(const GridData& data, Vec2 from, Vec2 to) {
  if (data.IsUniform()) return LineLength(from, to) * data.LowestCost();
  OrderEnds(from, to);
  Cell cell = CellAt(from);
  Crossings columns(from.x, to.x, cell.x);
  Crossings rows(from.y, to.y, cell.y);
  double sum = 0;
  for (double done = 0; done < 1;) {
    const double until = std::min({columns.next, rows.next, 1.0});
    sum += (until - done) * data.Cost(cell);
    done = until;
    if (columns.next < rows.next) {
      cell.x += columns.step;
      columns.next += columns.interval;
    } else {
      cell.y += rows.step;
      rows.next += rows.interval;
    }
  }
  return sum * LineLength(from, to);
}

}  // namespace butai::nav::detail
