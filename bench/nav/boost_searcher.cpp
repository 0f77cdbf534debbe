#include "boost_searcher.hpp"

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <numbers>
#include <vector>

namespace butai::bench {

struct Edge {
  double cost;
};

namespace {

using Vertex = std::uint32_t;
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property, Vertex, Vertex>;

constexpr Vertex kNoVertex = ~Vertex{0};

struct Octile : boost::astar_heuristic<Graph, double> {
  Octile(const nav::Cell* allCells, nav::Cell target) : cells(allCells), goal(target) {}
  double operator()(Vertex vertex) const {
    const int across = std::abs(cells[vertex].x - goal.x);
    const int down = std::abs(cells[vertex].y - goal.y);
    return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
  }

  const nav::Cell* cells;
  nav::Cell goal;
};

struct GoalReached {};

// Throwing from a visitor is the library's documented way to stop early.
struct StopAtGoal : boost::default_astar_visitor {
  explicit StopAtGoal(Vertex target) : goal(target) {}
  // NOLINTNEXTLINE(readability-identifier-naming): Boost's name
  void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw GoalReached{};
  }

  Vertex goal;
};

}  // namespace

struct BoostSearcher::Data {
  [[nodiscard]] Vertex At(nav::Cell cell) const { return vertices[static_cast<std::size_t>(cell.y) * width + cell.x]; }

  int width = 0;
  std::vector<Vertex> vertices;
  std::vector<nav::Cell> cells;
  Graph graph;
  std::vector<Vertex> parents;
  std::vector<double> distances;
  std::vector<double> estimates;
  std::vector<boost::default_color_type> colors;
  std::vector<nav::Cell> route;
};

BoostSearcher::BoostSearcher(const nav::Grid& grid) : data_(std::make_unique<Data>()) {
  Data& data = *data_;
  const auto isFree = [&](nav::Cell cell) { return grid.Cost(cell) != nav::kWall; };
  data.width = grid.Width();
  for (int y = 0; y < grid.Height(); ++y) {
    for (int x = 0; x < grid.Width(); ++x) {
      data.vertices.push_back(isFree({x, y}) ? static_cast<Vertex>(data.cells.size()) : kNoVertex);
      if (isFree({x, y})) data.cells.push_back({x, y});
    }
  }
  std::vector<std::pair<Vertex, Vertex>> ends;
  std::vector<Edge> edges;
  for (const nav::Cell from : data.cells) {
    for (int i = 0; i < 9; ++i) {
      const nav::Cell to{from.x + i % 3 - 1, from.y + i / 3 - 1};
      if (to == from || !isFree(to) || !isFree({from.x, to.y}) || !isFree({to.x, from.y})) continue;
      ends.emplace_back(data.At(from), data.At(to));
      edges.push_back({grid.Cost(to) * (to.x != from.x && to.y != from.y ? std::numbers::sqrt2 : 1)});
    }
  }
  const auto count = static_cast<Vertex>(data.cells.size());
  data.graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), count);
  data.parents.resize(count);
  data.distances.resize(count);
  data.estimates.resize(count);
  data.colors.resize(count);
}

BoostSearcher::~BoostSearcher() = default;

double BoostSearcher::FindPath(nav::Cell from, nav::Cell to) {
  Data& data = *data_;
  const Vertex start = data.At(from);
  const Vertex goal = data.At(to);
  if (start == kNoVertex || goal == kNoVertex) return -1;
  try {
    boost::astar_search(data.graph, start, Octile(data.cells.data(), to),
                        boost::weight_map(boost::get(&Edge::cost, data.graph))
                            .predecessor_map(data.parents.data())
                            .distance_map(data.distances.data())
                            .rank_map(data.estimates.data())
                            .color_map(data.colors.data())
                            .visitor(StopAtGoal(goal)));
  } catch (const GoalReached&) {
    data.route.clear();
    for (Vertex vertex = goal; vertex != start; vertex = data.parents[vertex]) data.route.push_back(data.cells[vertex]);
    return data.distances[goal];
  }
  return -1;
}

}  // namespace butai::bench
