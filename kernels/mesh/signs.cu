// No surface passes through the ball that a point's distance spans. Points whose balls overlap are
// therefore on one side, and a single ray decides for all of them.
#include "mesh/signs.h"

#include "execution/algorithms.h"
#include "geometry/lane_vec3.h"
#include "mesh/pseudonormal.h"
#include "mesh/winding.h"

namespace octant {
namespace {

/// Points of one packet that are known to be on one side.
struct Company {
  Index firstTurn;
  lanes::Mask members;
};

struct GatherCompanies {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 32;

  TreeSpace space;
  SolidsView solids;
  MeasuredPoints measured;
  Appender<Company> companies;

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const Index first = group * lanes::width;
    const Vec3d origin = measured.points[measured.order[first]];
    LaneVec3 centers;
    PerLane<float> radii;
    lanes::Mask unplaced = lanes::vote([&](int lane) {
      const Index id = measured.order[lesser<std::size_t>(first + lane, measured.order.size() - 1)];
      const Vec3d point = measured.points[id];
      const double distance = first + lane < measured.order.size() ? measured.distances[id] : 0;
      const double radius = distance > 0 ? radiusOfSameSide(space, solids, point, distance) : 0;
      centers.set(lane, convert<float>((point - origin) * space.scale));
      const float error = distanceRoundoff * largestMagnitude(centers[lane]);
      const float safeRadius =
          static_cast<float>(radius * space.scale) * (1 - distanceRoundoff) - error;
      radii[lane] = safeRadius > 0 ? safeRadius : -floatInfinity;
      return distance > 0;
    });

    PerLane<lanes::Mask> led(0);
    while (unplaced != 0) {
      const int leader = lowestBit(unplaced);
      const lanes::Mask before = unplaced;
      unplaced ^= 1U << leader;
      for (lanes::Mask frontier = 1U << leader; frontier != 0 && unplaced != 0;) {
        const int member = lowestBit(frontier);
        const Vec3f center = centers.from(member);
        const float radius = lanes::from(radii, member);
        const lanes::Mask joining = unplaced & lanes::vote([&](int lane) {
                                      return rough::squaredLength(centers[lane] - center) <
                                             squared(rough::max(radii[lane] + radius, 0));
                                    });
        unplaced ^= joining;
        frontier ^= joining | 1U << member;
      }
      lanes::each([&](int lane) { led[lane] = lane == leader ? before ^ unplaced : led[lane]; });
    }
    lanes::each([&](int lane) {
      if (led[lane] != 0) {
        companies({first, led[lane]});
      }
    });
  }
};

} // namespace

void negateInside(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured) {
  const std::size_t count = measured.order.size();
  UnorderedList<Company> list(device, count);
  forEachGroup(device, divideUp(count, lanes::width),
               GatherCompanies{tree.boxes.space, solids, measured, list.appender()});
  const auto companies = list.items.view();
  const auto companyCount = list.count.view();
  forEach(device, count, [=] OCTANT_HD(Index i) {
    if (i >= companyCount[0]) {
      return;
    }
    const Company company = companies[i];
    const auto firstOf = [&](lanes::Mask members) {
      return measured.order[company.firstTurn + lowestBit(members)];
    };
    const Index leader = firstOf(company.members);
    if (isInside(tree, solids, measured.points[leader], measured.distances[leader])) {
      for (lanes::Mask members = company.members; members != 0; members &= members - 1) {
        measured.distances[firstOf(members)] *= -1;
      }
    }
  });
}

void negateBehind(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured, Span<const Index> nearestPlaces,
                  bool sheetsOnly) {
  forEach(device, measured.order.size(), [=] OCTANT_HD(Index turn) {
    const Index id = measured.order[turn];
    const Index place = nearestPlaces[id];
    if (measured.distances[id] > 0 &&
        (!sheetsOnly || solids.shells[solids.facets[place].shell()].inSheet) &&
        isBehind(tree, solids, measured.points[id], place)) {
      measured.distances[id] *= -1;
    }
  });
}

} // namespace octant
