// The cap of a small hole that best continues the facets around it. Where a few triangles are
// missing across a sharp edge, it restores the edge, while other ears would cut into the wall.
#pragma once

#include "mesh/repair/loops.h"

namespace octant::repair {

class SnugCap {
public:
  /// The work is cubic in them.
  static constexpr Index mostEdges = 10;

  OCTANT_INLINE SnugCap(const FabricView& mesh, Span<const BoundaryEdge> loop)
      : mesh_(mesh), loop_(loop), last_(static_cast<int>(loop.size()) - 1) {}

  /// Calls `take(before, corner, after)` with the places in the loop of each ear's corners. Every
  /// place but the first and the last is the `corner` of one.
  template <class Take>
  OCTANT_INLINE void cut(Take take) const {
    // By the ends of a stretch of the loop: the best cap of it, and the third corner on its chord.
    float bends[mostEdges][mostEdges] = {};
    std::uint8_t apexes[mostEdges][mostEdges] = {};
    for (int to = 2; to <= last_; ++to) {
      for (int from = to - 2; from >= 0; --from) {
        for (int apex = from + 1; apex < to; ++apex) {
          const float bend = bends[from][apex] + bendOf(from, apex, to) + bends[apex][to];
          if (apex == from + 1 || bend < bends[from][to] - tie) {
            bends[from][to] = bend;
            apexes[from][to] = static_cast<std::uint8_t>(apex);
          }
        }
      }
    }
    for (int corner = 1; corner < last_; ++corner) {
      int from = 0;
      int to = last_;
      while (apexes[from][to] != corner) {
        (apexes[from][to] < corner ? from : to) = apexes[from][to];
      }
      take(from, corner, to);
    }
  }

private:
  /// Well above rounding, so that the pose of a part does not decide between equal caps.
  static constexpr float tie = 0.01F;

  OCTANT_INLINE Vec3d normalOf(Triangle corners) const {
    return normalized(cornersOf(mesh_.vertices, corners).normal());
  }

  /// How far an ear turns from the facets that it borders. It grows no faster than the angle, so
  /// that one sharp edge costs less than two blunt ones.
  OCTANT_INLINE float bendOf(int from, int apex, int to) const {
    const Vec3d normal = normalOf({loop_[from].tail, loop_[apex].tail, loop_[to].tail});
    const auto bendAt = [&](int place) {
      const BoundaryEdge edge = loop_[place];
      const Vec3d beside = normalOf({edge.tail, edge.head, mesh_.opposite(edge.halfEdge)});
      // An ear without area has no normal, and counts as folded.
      return static_cast<float>(lesser(2., length(normal - beside)));
    };
    return (apex == from + 1 ? bendAt(apex) : 0) + (to == apex + 1 ? bendAt(to) : 0) +
           (to - from == last_ ? bendAt(0) : 0);
  }

  const FabricView& mesh_;
  Span<const BoundaryEdge> loop_;
  int last_;
};

} // namespace octant::repair
