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

  SolidsView solids;
  MeasuredPoints measured;
  InsideQuery query;
  Appender<Company> companies;

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const Index first = group * lanes::width;
    const TreeSpace& space = solids.surface.boxes.space;
    const Vec3d origin = measured.points[measured.order[first]];
    LaneVec3<float> centers;
    PerLane<float> radii;
    lanes::Mask unplaced = lanes::vote([&](int lane) {
      const Index id = measured.order[lesser<std::size_t>(first + lane, measured.order.size() - 1)];
      const Vec3d point = measured.points[id];
      const double distance = measured.distances[id];
      const bool matters = first + lane < measured.order.size() &&
                           (query.owners.empty() ? distance > 0 : isUsable(point));
      const double clearance = distance >= 0 ? distance : query.maxDistance;
      const double radius = matters ? radiusOfSameSide(solids, point, clearance) : 0;
      centers.set(lane, convert<float>((point - origin) * space.scale));
      const float error = distanceRoundoff * largestMagnitude(centers[lane]);
      const float safeRadius =
          static_cast<float>(radius * space.scale) * (1 - distanceRoundoff) - error;
      radii[lane] = safeRadius > 0 ? safeRadius : -floatInfinity;
      return matters;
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

template <bool HasCaps>
void locateCompanies(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                     const MeasuredPoints& measured, const InsideQuery& query,
                     const UnorderedList<Company>& list) {
  const auto companies = list.items.view();
  const auto companyCount = list.count.view();
  forEachLong<20>(device, companies.size(), [=] OCTANT_HD(Index i) {
    tuned([&] {
      if (i >= companyCount[0]) {
        return;
      }
      const Company company = companies[i];
      const auto firstOf = [&](lanes::Mask members) {
        return measured.order[company.firstTurn + lowestBit(members)];
      };
      const Vec3d leader = measured.points[firstOf(company.members)];
      const Index owner = WindingProbe<HasCaps>(tree, solids, leader).locate().owner;
      for (lanes::Mask rest = owner != noIndex ? company.members : 0; rest != 0; rest &= rest - 1) {
        const Index id = firstOf(rest);
        if (query.negates && measured.distances[id] > 0) {
          measured.distances[id] *= -1;
        }
        if (!query.owners.empty()) {
          query.owners[id] = static_cast<std::int32_t>(owner);
        }
      }
    });
  });
}

} // namespace

void findInside(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                const MeasuredPoints& measured, const InsideQuery& query) {
  UnorderedList<Company> list(device, measured.order.size());
  forEachGroup(device, divideUp(measured.order.size(), lanes::width),
               GatherCompanies{solids, measured, query, list.appender()});
  (solids.hasCaps() ? locateCompanies<true> : locateCompanies<false>)(device, tree, solids,
                                                                      measured, query, list);
}

void negateBehind(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured, Span<const Index> nearestPlaces,
                  bool sheetsOnly) {
  forEach(device, measured.order.size(), [=] OCTANT_HD(Index turn) {
    const Index id = measured.order[turn];
    const Index place = nearestPlaces[id];
    if (measured.distances[id] > 0 && (!sheetsOnly || solids.shellAt(place).inSheet) &&
        isBehind(tree, solids, measured.points[id], place)) {
      measured.distances[id] *= -1;
    }
  });
}

} // namespace octant
