// How deep triangles are in the bodies that they are near.
//
// Every finding has a witness: a point whose distance and side were measured. The points tried are
// the corners, the centroid, one behind the centroid, and a climb from where the surfaces cross.
#include "geometry/triangle_crossing.h"
#include "inspection/clash/meetings.h"
#include "inspection/clash/point_probes.h"
#include "inspection/triangle_walk.h"
#include "mesh/pseudonormal.h"

namespace octant::clash {
namespace {

/// How much a crossing promises, or 0 if the triangle's other points tell enough.
OCTANT_INLINE double promiseOf(const Face& own, const Face& other, const Margins& margins) {
  const double depth = other.depthOf(own.corners);
  const double counterDepth = own.depthOf(other.corners);
  // On curved faces that mate within the tolerance, only the hollow one passes the other's planes.
  const bool interlock =
      counterDepth > margins.tolerance || own.isTwoSided || depth > 8 * margins.tolerance;
  if (depth <= margins.tolerance || !interlock) {
    return 0;
  }
  const Crossing<Signs::Certain> crossing(own.corners, other.corners);
  const double width = crossing.hasLength() ? length(crossing.end() - crossing.start()) : 0;
  return lesser(lesser(depth, width), greater(counterDepth, margins.tolerance));
}

/// By meeting, a key whose low half is the place of the triangle to climb from; 0 for none.
Buffer<std::uint64_t> findFootholds(const Approach& approach, const Target& other,
                                    const Progress& progress) {
  auto keyBuffer = Buffer<std::uint64_t>::filled(other.device(), approach.meetings.size(), 0);
  const auto keys = keyBuffer.span();
  searchInShares(other, keys.size(), progress, [=] OCTANT_HD(Index number, Share & share) {
    const Meeting met = approach.meeting(number);
    if (met.kind != Meeting::Near) {
      return;
    }
    const Face own = approach.own.faceAt(met.place);
    const Margins margins = approach.marginsOf(met);
    walkNear(approach.other, own.corners, {{met.body}, 0}, share, [&](Index place) {
      // Faces that lie on each other cross only by their rounding.
      if (own.departureOf(approach.other.cornersAt(place)) <= margins.rounding) {
        return;
      }
      const double promise = promiseOf(own, approach.other.faceAt(place), margins);
      if (promise > 0) {
        atomic::raise(keys[number], keyOfPair(highOfKey(bitCast<std::uint64_t>(promise)), place));
      }
    });
  });
  return keyBuffer;
}

class Examination {
public:
  OCTANT_INLINE Examination(const Approach& approach, const Meeting& met)
      : own_(approach.own),
        other_(approach.other),
        margins_(approach.marginsOf(met)),
        face_(own_.faceAt(met.place)),
        shell_(own_.shellOf(met.place)),
        otherBody_(met.body),
        otherIsSheet_(other_.isSheet(met.body)) {}

  OCTANT_INLINE std::uint32_t ofTriangleWithin() const { return deepAt(face_.corners.centroid()); }

  OCTANT_INLINE std::uint32_t ofNearTriangle(std::uint64_t foothold) {
    if (otherIsSheet_ && !shell_.inSheet) {
      return Touches;
    }
    NearestTriangle nearest{};
    Corners corners = face_.corners;
    OCTANT_UNROLL_BY(1)
    for (int sample = 0; sample < 4; ++sample) {
      nearest = sample < 3 ? tryPoint(corners.a, Wanted::Any)
                           : tryPoint(face_.corners.centroid(), Wanted::Nearest);
      corners = corners.rotated();
    }
    if ((findings_ & Deep) == 0 && nearest.place != noIndex && isFlushWith(nearest)) {
      findings_ |= Flush;
    }
    if (foothold != 0) {
      climbFrom(other_.faceAt(lowOfKey(foothold)));
    }
    return findings_;
  }

private:
  /// Notes the point's side, unless it is near. Then it returns the triangle that it is near.
  OCTANT_INLINE NearestTriangle tryPoint(Vec3d point, Wanted wanted) {
    const NearestTriangle nearest =
        triangleNear(other_, otherBody_, point, margins_.tolerance, wanted);
    if (nearest.place == noIndex) {
      findings_ |= sideOf(point);
    }
    return nearest;
  }

  OCTANT_RARE std::uint32_t sideOf(Vec3d point) const {
    if (!otherIsSheet_) {
      return holds(other_, otherBody_, point) ? deepAt(point) : Protrudes;
    }
    const NearestTriangle nearest =
        triangleNear(other_, otherBody_, point, infinity, Wanted::Nearest);
    const double height = std::fabs(other_.faceAt(nearest.place).heightOf(point));
    // Beyond its rim a sheet has no sides.
    if (height <= margins_.tolerance || 2 * squared(height) < nearest.squaredDistance) {
      return 0;
    }
    return isBehind(other_.tree, other_.solids, point, nearest.place) ? Deep : Protrudes;
  }

  OCTANT_INLINE std::uint32_t deepAt(Vec3d point) const {
    const Box room = own_.solids.bodies[shell_.body].bounds.widened(margins_.tolerance);
    const double step = margins_.tolerance + 2. * shell_.sewingGap;
    const bool exposes = !face_.isTwoSided &&
                         room.contains(other_.solids.bodies[otherBody_].bounds) &&
                         !holds(own_, shell_.body, point + face_.outward * step);
    return exposes ? Deep | Exposes : Deep;
  }

  /// Bodies that coincide have no deep point on their surfaces.
  OCTANT_INLINE bool isFlushWith(const NearestTriangle& nearest) const {
    if (face_.isTwoSided || dot(other_.faceAt(nearest.place).outward, face_.outward) < 0.5) {
      return false;
    }
    const double step = 1.25 * margins_.tolerance + std::sqrt(nearest.squaredDistance);
    const Vec3d point = face_.corners.centroid() - face_.outward * step;
    return triangleNear(other_, otherBody_, point, margins_.tolerance, Wanted::Any).place ==
               noIndex &&
           holds(other_, otherBody_, point) && holds(own_, shell_.body, point);
  }

  OCTANT_RARE void climbFrom(const Face& crossed) {
    const Corners& corners = face_.corners;
    const Crossing<Signs::Certain> crossing(corners, crossed.corners);
    const Vec3d middle = (crossing.start() + crossing.end()) * 0.5;
    OCTANT_UNROLL_BY(1)
    for (int side = -1; side <= 1; side += 2) {
      const double reach = crossed.reachOf(corners, side);
      if (reach > margins_.tolerance) {
        const auto isFarthest = [&](Vec3d at) { return side * crossed.heightOf(at) == reach; };
        const Vec3d farthest =
            isFarthest(corners.a) ? corners.a : (isFarthest(corners.b) ? corners.b : corners.c);
        climb(middle + (farthest - middle) * lesser(2 * margins_.tolerance / reach, 1.), middle,
              side);
      }
    }
  }

  /// Steps toward `side` of whichever triangle is nearest, with an overshoot that dwindles, until
  /// none is near. A step that comes out on the wrong side is halved.
  OCTANT_INLINE void climb(Vec3d point, Vec3d before, int side) {
    constexpr int mostSteps = 32;
    double overshoot = margins_.tolerance;
    OCTANT_UNROLL_BY(1)
    for (int step = 0; step < mostSteps && !hasReached(side); ++step) {
      const NearestTriangle nearest = tryPoint(point, Wanted::Nearest);
      if (nearest.place == noIndex) {
        point = (point + before) * 0.5;
        continue;
      }
      // On a mating face no way leads up.
      if (nearest.squaredDistance <= squared(margins_.rounding)) {
        return;
      }
      const Face near = other_.faceAt(nearest.place);
      const double height =
          std::copysign(std::sqrt(nearest.squaredDistance), side * near.heightOf(point));
      const Vec3d up = (point - closestPoint(point, near.corners).position) * (1 / height);
      const Vec3d slope = up - face_.outward * dot(up, face_.outward);
      const double stride =
          (margins_.tolerance + overshoot - height) / greater(squaredLength(slope), 0x1p-20);
      overshoot *= 0.8;
      before = point;
      point = closestPoint(point + slope * stride, face_.corners).position;
    }
  }

  OCTANT_INLINE bool hasReached(int side) const {
    return (findings_ & (side < 0 ? Deep : Protrudes)) != 0;
  }

  const TargetView& own_;
  const TargetView& other_;
  Margins margins_;
  Face face_;
  Shell shell_;
  Index otherBody_;
  bool otherIsSheet_;
  std::uint32_t findings_ = Touches;
};

} // namespace

Buffer<std::uint32_t> examineMeetings(const Approach& approach, const Target& other,
                                      const Progress& progress) {
  Device& device = other.device();
  const auto footholdBuffer = findFootholds(approach, other, portion(progress, 0, 0.4));
  const auto footholds = footholdBuffer.view();
  Buffer<std::uint32_t> findingBuffer(device, footholds.size());
  const auto findings = findingBuffer.span();
  runInSlices(device, findings.size(), portion(progress, 0.4, 1), [&](Index first, Index count) {
    forEachLong(device, count, [=] OCTANT_HD(Index turn) {
      const Index number = first + turn;
      const Meeting met = approach.meeting(number);
      Examination examination(approach, met);
      if (met.kind == Meeting::Near) {
        findings[number] = examination.ofNearTriangle(footholds[number]);
      } else {
        findings[number] = met.kind == Meeting::Within ? examination.ofTriangleWithin() : 0;
      }
    });
  });
  return findingBuffer;
}

} // namespace octant::clash
