// A k-d tree over points in a plane, for finding those within a triangle.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "geometry/box.h"

namespace vtkOctant {

/// Positive if a, b, c run counterclockwise in the xy plane.
inline double Turn(octant::Vec3d a, octant::Vec3d b, octant::Vec3d c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// One object serves one thread, and keeps its memory from one set of points to the next.
class PlanarTree {
public:
  using Triangle = std::array<octant::Vec3d, 3>;

  void Clear() { this->Nodes.clear(); }
  void Add(octant::Vec3d point, std::size_t id) { this->Nodes.push_back({point, id, {}}); }

  /// Call it between the last Add and the first search.
  void Build() {
    this->Walk([this](std::size_t first, std::size_t middle, std::size_t end) {
      Node* nodes = this->Nodes.data();
      octant::Box box = octant::Box::none();
      std::for_each(nodes + first, nodes + end,
                    [&](const Node& node) { box = box.with(node.Point); });
      const int axis = box.size().x >= box.size().y ? 0 : 1;
      std::nth_element(
          nodes + first, nodes + middle, nodes + end,
          [axis](const Node& a, const Node& b) { return a.Point[axis] < b.Point[axis]; });
      nodes[middle].Around = box;
      return true;
    });
  }

  /// Whether `holds(id)` for any point in or on a counterclockwise triangle.
  template <class Predicate>
  bool AnyWithin(const Triangle& triangle, Predicate holds) {
    bool found = false;
    this->Walk([&](std::size_t /*first*/, std::size_t middle, std::size_t /*end*/) {
      const Node& node = this->Nodes[middle];
      if (found || !Meet(triangle, node.Around)) {
        return false;
      }
      found = Meet(triangle, octant::Box::at(node.Point)) && holds(node.Id);
      return true;
    });
    return found;
  }

private:
  /// The middle node of a run is the root of the two halves beside it.
  struct Node {
    octant::Vec3d Point;
    std::size_t Id;
    octant::Box Around;
  };

  /// Rounding is monotonic, so a box meets the triangle whenever a point in it does.
  static bool Meet(const Triangle& triangle, const octant::Box& box) {
    const auto reaches = [&](octant::Vec3d a, octant::Vec3d b) {
      return Turn(a, b,
                  {b.y > a.y ? box.low.x : box.high.x, b.x > a.x ? box.high.y : box.low.y, 0}) >= 0;
    };
    const auto& [a, b, c] = triangle;
    const octant::Box around = octant::Box::at(a).with(b).with(c);
    return around.low.x <= box.high.x && box.low.x <= around.high.x && around.low.y <= box.high.y &&
           box.low.y <= around.high.y && reaches(a, b) && reaches(b, c) && reaches(c, a);
  }

  /// Goes down into the runs for which `enter(first, middle, end)` holds.
  template <class Enter>
  void Walk(Enter enter) {
    this->Pending.assign(1, {0, this->Nodes.size()});
    while (!this->Pending.empty()) {
      const auto [first, end] = this->Pending.back();
      this->Pending.pop_back();
      if (const std::size_t middle = (first + end) / 2; first < end && enter(first, middle, end)) {
        this->Pending.emplace_back(first, middle);
        this->Pending.emplace_back(middle + 1, end);
      }
    }
  }

  std::vector<Node> Nodes;
  std::vector<std::pair<std::size_t, std::size_t>> Pending;
};

} // namespace vtkOctant
