#include "support/triangle_oracle.h"

#include <algorithm>

namespace octant::test {
namespace {

using Whole = Vec3<std::int64_t>;
using Long = Vec3<long double>;

/// The denominator is positive.
struct Fraction {
  std::int64_t numerator, denominator;

  bool operator<(const Fraction& other) const {
    return static_cast<__int128>(numerator) * other.denominator <
           static_cast<__int128>(other.numerator) * denominator;
  }
};

/// Clips the edge by the five half-spaces that make up the triangle, and adds what ends are left.
void clipEdge(Vec3d start, Vec3d end, const Triple& triangle, Points& ends) {
  const auto corner = [&](int i) { return convert<std::int64_t>(triangle[i % 3]); };
  const Whole normal = cross(corner(1) - corner(0), corner(2) - corner(0));
  Fraction low{0, 1};
  Fraction high{1, 1};
  for (int side = 0; side < 5; ++side) {
    const Whole inward = side < 3 ? cross(normal, corner(side + 1) - corner(side))
                                  : normal * std::int64_t{side == 3 ? 1 : -1};
    const std::int64_t value = dot(inward, convert<std::int64_t>(start) - corner(side));
    const std::int64_t slope = dot(inward, convert<std::int64_t>(end - start));
    if (slope > 0) {
      low = std::max(low, {-value, slope});
    } else if (slope < 0) {
      high = std::min(high, {value, -slope});
    } else if (value < 0) {
      return;
    }
  }
  if (!(high < low)) {
    for (const Fraction along : {low, high}) {
      ends.push_back(start + (end - start) * (static_cast<double>(along.numerator) /
                                              static_cast<double>(along.denominator)));
    }
  }
}

long double distanceTo(const std::array<Long, 3>& corners, Long point) {
  const Long normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  long double toEdges = infinity;
  bool isOverFace = true;
  for (int i = 0; i < 3; ++i) {
    const Long edge = corners[(i + 1) % 3] - corners[i];
    const Long offset = point - corners[i];
    const long double along = std::clamp(dot(offset, edge) / dot(edge, edge), 0.L, 1.L);
    toEdges = std::min(toEdges, squaredLength(offset - edge * along));
    isOverFace = isOverFace && dot(cross(edge, offset), normal) > 0;
  }
  return isOverFace ? std::abs(dot(point - corners[0], normal)) / length(normal)
                    : std::sqrt(toEdges);
}

/// The distance to a convex set is convex along a line.
long double distanceFromEdge(Long start, Long end, const std::array<Long, 3>& corners) {
  const long double ratio = (std::sqrt(5.L) - 1) / 2;
  for (int step = 0; step < 80; ++step) {
    const Long nearStart = end + (start - end) * ratio;
    const Long nearEnd = start + (end - start) * ratio;
    if (distanceTo(corners, nearStart) < distanceTo(corners, nearEnd)) {
      end = nearEnd;
    } else {
      start = nearStart;
    }
  }
  return distanceTo(corners, start);
}

double gapBetweenBoxes(const Triple& first, const Triple& second) {
  const Bounds a = boundsOf({first.begin(), first.end()});
  const Bounds b = boundsOf({second.begin(), second.end()});
  return length(greaterEach(greaterEach(a.low - b.high, b.low - a.high), {0, 0, 0}));
}

} // namespace

Points commonPoints(const Triple& first, const Triple& second) {
  Points ends;
  for (int i = 0; i < 3; ++i) {
    clipEdge(first[i], first[(i + 1) % 3], second, ends);
    clipEdge(second[i], second[(i + 1) % 3], first, ends);
  }
  return ends;
}

bool meetBeyondSharedCorners(const Triple& first, const Triple& second) {
  Points shared;
  std::copy_if(first.begin(), first.end(), std::back_inserter(shared), [&](Vec3d corner) {
    return std::find(second.begin(), second.end(), corner) != second.end();
  });
  const Points common = commonPoints(first, second);
  return shared.size() < 3 && std::any_of(common.begin(), common.end(), [&](Vec3d point) {
           // Far below the step between such fractions, and far above their rounding.
           constexpr double apart = 1e-10;
           return shared.empty() ||
                  length(shared.size() == 1
                             ? point - shared[0]
                             : cross(point - shared[0], shared[1] - shared[0])) > apart;
         });
}

double distanceBetween(const Triple& first, const Triple& second) {
  const auto widen = [&](const Triple& corners) {
    const Long origin = convert<long double>(first[0]);
    return std::array{convert<long double>(corners[0]) - origin,
                      convert<long double>(corners[1]) - origin,
                      convert<long double>(corners[2]) - origin};
  };
  const auto a = widen(first);
  const auto b = widen(second);
  long double least = infinity;
  for (int i = 0; i < 3; ++i) {
    least = std::min({least, distanceFromEdge(a[i], a[(i + 1) % 3], b),
                      distanceFromEdge(b[i], b[(i + 1) % 3], a)});
  }
  return static_cast<double>(least);
}

double distanceBetween(const Triple& triangle, const Mesh& mesh) {
  std::vector<std::pair<double, std::size_t>> byGap;
  byGap.reserve(mesh.triangles.size());
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    byGap.emplace_back(gapBetweenBoxes(triangle, mesh.corners(id)), id);
  }
  std::sort(byGap.begin(), byGap.end());
  double least = infinity;
  for (const auto& [gap, id] : byGap) {
    if (gap < least) {
      least = std::min(least, distanceBetween(triangle, mesh.corners(id)));
    }
  }
  return least;
}

} // namespace octant::test
