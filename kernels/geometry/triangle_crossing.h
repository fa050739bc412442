// Whether and where two triangles meet. Triangles are closed, and must have an area.
#pragma once

#include "geometry/exact.h"
#include "geometry/triangle.h"

namespace octant {

enum class Signs {
  Exact,
  /// A determinant that rounding could have turned counts as 0.
  Certain
};

namespace detail {

/// Flat faces and shared corners make most zeros, and those need no long arithmetic.
OCTANT_RARE double settleVolume(Vec3d a, Vec3d b, Vec3d c, Vec3d d) {
  const Vec3d size = Box::at(a).with(b).with(c).with(d).size();
  const bool isFlat = size.x == 0 || size.y == 0 || size.z == 0;
  return isFlat || d == a || d == b || d == c || c == a || c == b ? 0 : exactVolume(a, b, c, d);
}

/// Positive if `d` is in front of the triangle a, b, c.
template <Signs Kind>
OCTANT_INLINE double signedVolume(Vec3d a, Vec3d b, Vec3d c, Vec3d d) {
  const double volume = dot(cross(b - a, c - a), d - a);
  const double error = determinantRoundoff * sumOfMagnitudes(b - a) * sumOfMagnitudes(c - a) *
                       sumOfMagnitudes(d - a);
  if (std::fabs(volume) > error) {
    return volume;
  }
  return Kind == Signs::Exact ? settleVolume(a, b, c, d) : 0;
}

/// A triangle's corners in the plane z = 0: 1 if they run counterclockwise, -1 if not.
template <Signs Kind>
OCTANT_INLINE int turnOf(Vec3d a, Vec3d b, Vec3d c) {
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  const double error = 5 * doubleRoundoff * (std::fabs(left) + std::fabs(right));
  if (std::fabs(left - right) >= error) {
    return signOf(left - right);
  }
  return Kind == Signs::Exact ? signOf(exactVolume(a, b, c, {0, 0, 1}, 1)) : 0;
}

/// Seen along the axis that is nearest to `normal`, in the plane z = 0.
OCTANT_INLINE Corners shadowOf(const Corners& triangle, Vec3d normal) {
  const Vec3d size = magnitudes(normal);
  const bool alongX = size.x >= size.y && size.x >= size.z;
  const bool alongZ = !alongX && size.z > size.y;
  const auto drop = [&](Vec3d at) { return Vec3d{alongX ? at.y : at.x, alongZ ? at.y : at.z, 0}; };
  return {drop(triangle.a), drop(triangle.b), drop(triangle.c)};
}

/// Whether all of the shadow `other` lies beyond one edge of `own`.
template <Signs Kind>
OCTANT_INLINE bool anEdgeSeparates(Corners own, const Corners& other) {
  const int outward = -turnOf<Kind>(own.a, own.b, own.c);
  OCTANT_UNROLL_BY(1)
  for (int edge = 0; edge < 3 && outward != 0; ++edge) {
    if (turnOf<Kind>(own.a, own.b, other.a) == outward &&
        turnOf<Kind>(own.a, own.b, other.b) == outward &&
        turnOf<Kind>(own.a, own.b, other.c) == outward) {
      return true;
    }
    own = own.rotated();
  }
  return false;
}

/// Whether two shadows, whose first `shared` corners are the same, have more in common than those
/// and the edge between them. With certain signs only `false` can be relied on.
template <Signs Kind>
OCTANT_INLINE bool shadowsOverlap(const Corners& first, const Corners& second, int shared) {
  if (shared == 0) {
    return !anEdgeSeparates<Kind>(first, second) && !anEdgeSeparates<Kind>(second, first);
  }
  const int firstTurn = turnOf<Kind>(first.a, first.b, first.c);
  const int bToC = turnOf<Kind>(first.a, first.b, second.c);
  if (shared == 2) {
    return bToC * firstTurn >= 0;
  }
  // The wedges at the shared corner overlap if one holds a side of the other.
  const int bToB = turnOf<Kind>(first.a, first.b, second.b);
  const int cToB = turnOf<Kind>(first.a, first.c, second.b);
  const int cToC = turnOf<Kind>(first.a, first.c, second.c);
  const int secondTurn = turnOf<Kind>(first.a, second.b, second.c);
  return (bToB * firstTurn >= 0 && cToB * firstTurn <= 0) ||
         (bToC * firstTurn >= 0 && cToC * firstTurn <= 0) ||
         (bToB * secondTurn <= 0 && bToC * secondTurn >= 0);
}

/// Brings the corners that two triangles share to the front of both, and returns their number.
OCTANT_INLINE int alignSharedCorners(Corners& first, Corners& second) {
  const auto isShared = [&](Vec3d at) {
    return at == second.a || at == second.b || at == second.c;
  };
  const bool a = isShared(first.a);
  const bool b = isShared(first.b);
  const bool c = isShared(first.c);
  if (b && !a) {
    first = first.rotated();
  } else if (c && !b) {
    first = first.rotated().rotated();
  }
  if (second.b == first.a) {
    exchange(second.a, second.b);
  } else if (second.c == first.a) {
    exchange(second.a, second.c);
  }
  if (second.c == first.b) {
    exchange(second.b, second.c);
  }
  return int{a} + int{b} + int{c};
}

/// An edge that passes from the front of a plane to its back, or ends on it.
struct Cut {
  Vec3d front, back;
  /// In proportion to their heights.
  double above, below;

  OCTANT_INLINE bool isAtCorner() const { return above == 0 || below == 0; }

  OCTANT_INLINE Vec3d point() const {
    const double drop = above - below;
    return above < -below ? front + (back - front) * (above / drop)
                          : back + (back - front) * (below / drop);
  }
};

/// The stretch in which a triangle meets the plane of another.
struct Section {
  /// Seen from the triangle's front, with the plane's front below, `falling` is on the right.
  Cut falling, rising;
  int cornersInPlane;
  bool isEmpty;

  template <Signs Kind>
  OCTANT_INLINE static Section of(const Corners& triangle, const Corners& plane) {
    const double a = signedVolume<Kind>(plane.a, plane.b, plane.c, triangle.a);
    const double b = signedVolume<Kind>(plane.a, plane.b, plane.c, triangle.b);
    const double c = signedVolume<Kind>(plane.a, plane.b, plane.c, triangle.c);
    Section section{{}, {}, int{a == 0} + int{b == 0} + int{c == 0}, true};
    section.note({triangle.a, triangle.b, a, b});
    section.note({triangle.b, triangle.c, b, c});
    section.note({triangle.c, triangle.a, c, a});
    return section;
  }

  OCTANT_INLINE bool isPoint() const {
    return falling.isAtCorner() && rising.isAtCorner() && cornersInPlane == 1;
  }

private:
  OCTANT_INLINE void note(const Cut& edge) {
    if (signOf(edge.above) > signOf(edge.below)) {
      falling = edge;
      isEmpty = false;
    } else if (signOf(edge.above) < signOf(edge.below)) {
      rising = {edge.back, edge.front, edge.below, edge.above};
    }
  }
};

/// Where two edges cross, whichever way each runs.
OCTANT_INLINE Vec3d meetingOf(Vec3d a, Vec3d b, Vec3d c, Vec3d d) {
  if (precedes(b, a)) {
    exchange(a, b);
  }
  if (precedes(d, c)) {
    exchange(c, d);
  }
  const Vec3d normal = accurateCross(b - a, d - c);
  const double along = dot(accurateCross(c - a, d - c), normal) / squaredLength(normal);
  return along > 0 ? a + (b - a) * lesser(along, 1.) : a;
}

} // namespace detail

/// How two triangles that are not in one plane meet. Each cuts a stretch from the line that their
/// planes share, and one determinant orders an end of one stretch and an end of the other (Guigue
/// and Devillers, 2003).
template <Signs Kind>
class Crossing {
public:
  OCTANT_INLINE Crossing(const Corners& first, const Corners& second)
      : first_(detail::Section::of<Kind>(first, second)) {
    if (!first_.isEmpty) {
      second_ = detail::Section::of<Kind>(second, first);
    }
    if (!second_.isEmpty) {
      overlap_ =
          lesser(order(first_.rising, second_.rising), -order(first_.falling, second_.falling));
    }
  }

  /// Nothing else is then known.
  OCTANT_INLINE bool isCoplanar() const { return first_.cornersInPlane == 3; }
  OCTANT_INLINE bool exists() const { return overlap_ >= 0; }
  OCTANT_INLINE bool hasLength() const {
    return overlap_ > 0 && !first_.isPoint() && !second_.isPoint();
  }

  // The ends depend only on the corner, edges or face that they lie on, so the crossings of
  // neighbouring triangles join up exactly.

  OCTANT_INLINE Vec3d start() const {
    return endAt(first_.rising, second_.falling, -order(first_.rising, second_.falling));
  }
  OCTANT_INLINE Vec3d end() const {
    return endAt(first_.falling, second_.rising, order(first_.falling, second_.rising));
  }

private:
  /// 1 if `first` comes first along the line.
  OCTANT_INLINE static int order(const detail::Cut& first, const detail::Cut& second) {
    return signOf(detail::signedVolume<Kind>(first.front, first.back, second.front, second.back));
  }

  /// `inner` is positive if `first` bounds the crossing, negative if `second` does, and else 0.
  OCTANT_INLINE Vec3d endAt(detail::Cut first, detail::Cut second, int inner) const {
    if (inner >= 0 && first.isAtCorner()) {
      return first.point();
    }
    if (inner <= 0 && second.isAtCorner()) {
      return second.point();
    }
    if (inner > 0 ? second_.cornersInPlane == 2 : inner < 0 && first_.cornersInPlane == 2) {
      const detail::Section& lying = inner > 0 ? second_ : first_;
      detail::Cut& edge = inner > 0 ? second : first;
      edge.front = lying.rising.point();
      edge.back = lying.falling.point();
    } else if (inner != 0) {
      return inner > 0 ? first.point() : second.point();
    }
    return detail::meetingOf(first.front, first.back, second.front, second.back);
  }

  detail::Section first_;
  detail::Section second_{{}, {}, 0, true};
  int overlap_ = -1;
};

namespace detail {

OCTANT_RARE bool settleIntersection(Corners first, Corners second, Vec3d normal, int shared) {
  const Crossing<Signs::Exact> crossing(first, second);
  if (crossing.isCoplanar()) {
    return shadowsOverlap<Signs::Exact>(shadowOf(first, normal), shadowOf(second, normal), shared);
  }
  return shared == 0 ? crossing.exists() : shared == 1 && crossing.hasLength();
}

} // namespace detail

/// A quick test that is true wherever intersect() is, and for triangles that lie over each other.
/// Shadows part nearly all neighbours, also on flat faces, where no height is certain.
OCTANT_INLINE bool mayIntersect(Corners first, Corners second) {
  const Vec3d normal = first.normal();
  const int shared = detail::alignSharedCorners(first, second);
  return shared < 3 &&
         detail::shadowsOverlap<Signs::Certain>(detail::shadowOf(first, normal),
                                                detail::shadowOf(second, normal), shared);
}

/// Exactly: whether two triangles have a point in common besides the corner or edge that they
/// share. Copies of one triangle have none.
OCTANT_INLINE bool intersect(Corners first, Corners second) {
  const Vec3d normal = first.normal();
  const int shared = detail::alignSharedCorners(first, second);
  return shared < 3 && detail::settleIntersection(first, second, normal, shared);
}

} // namespace octant
