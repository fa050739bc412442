// The cap of a small hole that best continues the facets around it. Where a few triangles are
// missing across a sharp edge, it restores the edge, while other ears would cut into the wall.
#pragma once

#include "mesh/repair/loops.h"

namespace octant::repair {

class SnugCap {
public:
  /// The work is cubic in a loop's edges.
  static constexpr Index mostEdges = 10;

  OCTANT_INLINE SnugCap(const FabricView& mesh, Span<const BoundaryEdge> loop)
      : mesh_(mesh), loop_(loop), last_(static_cast<int>(loop.size()) - 1) {
    // By its ends, how much the best cap of a stretch of the loop bends.
    float bends[mostEdges][mostEdges] = {};
    for (int to = 2; to <= last_; ++to) {
      for (int from = to - 2; from >= 0; --from) {
        for (int apex = from + 1; apex < to; ++apex) {
          const float bend = bends[from][apex] + bendOf(from, apex, to) + bends[apex][to];
          if (apex == from + 1 || bend < bends[from][to] - tie) {
            bends[from][to] = bend;
            apexes_[from][to] = static_cast<std::uint8_t>(apex);
          }
        }
      }
    }
  }

  /// Calls `take(before, corner, after)` with the places in the loop of each ear's corners. Every
  /// place but the first and the last is the `corner` of one.
  template <class Take>
  OCTANT_INLINE void forEachEar(Take take) const {
    for (int corner = 1; corner < last_; ++corner) {
      int from = 0;
      int to = last_;
      while (apexes_[from][to] != corner) {
        (apexes_[from][to] < corner ? from : to) = apexes_[from][to];
      }
      take(from, corner, to);
    }
  }

private:
  /// Well above rounding, so that the pose of a part does not decide between equal caps.
  static constexpr float tie = 0.01F;

  /// NaN for an ear so thin that rounding would choose it.
  OCTANT_INLINE Vec3d normalOf(int from, int apex, int to) const {
    const Corners ear =
        cornersOf(mesh_.vertices, {loop_[from].tail, loop_[apex].tail, loop_[to].tail});
    const double size = length(ear.normal());
    const bool isThin = size <= 0x1p-14 * length(ear.b - ear.a) * length(ear.c - ear.b);
    return ear.normal() * (isThin ? notANumber : 1 / size);
  }

  /// Of the facet or the ear that closes a stretch.
  OCTANT_INLINE Vec3d normalBeyond(int from, int to) const {
    return to == from + 1 ? loop_[to].facetNormal(mesh_) : normalOf(from, apexes_[from][to], to);
  }

  /// How far an ear turns from its neighbours. That grows more slowly than the angle, so one sharp
  /// edge costs less than two blunt ones. Without a normal an ear counts as folded.
  OCTANT_INLINE float bendOf(int from, int apex, int to) const {
    const Vec3d normal = normalOf(from, apex, to);
    const auto bendTo = [&](Vec3d other) {
      return static_cast<float>(lesser(2., length(normal - other)));
    };
    return bendTo(normalBeyond(from, apex)) + bendTo(normalBeyond(apex, to)) +
           (to - from == last_ ? bendTo(loop_[0].facetNormal(mesh_)) : 0);
  }

  const FabricView& mesh_;
  Span<const BoundaryEdge> loop_;
  int last_;
  /// By the ends of a stretch, the third corner of the ear on its chord.
  std::uint8_t apexes_[mostEdges][mostEdges] = {};
};

} // namespace octant::repair
