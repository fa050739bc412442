// The facets that meet others of their body where they are not joined.
#include "inspection/mesh_check/hubs.h"
#include "inspection/mesh_check/overlap.h"
#include "inspection/mesh_check/survey.h"
#include "inspection/triangle_walk.h"

namespace octant::mesh_check {
namespace {

/// The edge that is opposite the corner `hub`, as a narrow triangle, since a walk needs an area.
OCTANT_INLINE Corners rimOf(const Corners& corners, Vec3d hub) {
  Corners rim = corners.b == hub ? corners.rotated() : corners;
  rim = rim.c == hub ? rim.rotated().rotated() : rim;
  const Vec3d middle = (rim.b + rim.c) * 0.5;
  rim.a = middle + (hub - middle) * 0x1p-10;
  return rim.hasArea() ? rim : corners;
}

/// All facets of a fan meet at its hub, so no box tells them apart. But two meet elsewhere only if
/// one reaches the other's rim, where boxes do. A gap between them widens toward the rims.
struct SelfIntersections {
  Survey survey;
  Span<const Index> facetHubs, nodeHubs;

  OCTANT_INLINE bool isTested(Index facet, const Corners& corners) const {
    return survey.counts(facet) && corners.hasArea(survey.roundoff);
  }

  OCTANT_INLINE void operator()(Index facet, Share& share) const {
    const TargetView& target = survey.target;
    const Corners own = target.sewnCornersAt(facet);
    if (!isTested(facet, own)) {
      return;
    }
    const double reach = flatnessOf(own, survey.roundoff);
    const Box bounds = own.box().widened(reach);
    const auto test = [&](Index place) {
      const Corners other = target.sewnCornersAt(place);
      if (!bounds.overlaps(other.box()) || !isTested(place, other) || !mayIntersect(own, other)) {
        return;
      }
      const bool isOnSeam = survey.touchesSeam(facet) && survey.touchesSeam(place);
      const double gap = greater(target.shellOf(facet).sewingGap, target.shellOf(place).sewingGap);
      if (overlap(own, other, isOnSeam, gap, survey.roundoff)) {
        survey.flag(facet, flaw::selfIntersecting);
        survey.flag(place, flaw::selfIntersecting);
      }
    };

    // First with the rim for any facet, and then whole for the later ones outside the fan. As a
    // loop, the two walks share their code.
    const Index hub = facetHubs[facet];
    OCTANT_UNROLL_BY(1)
    for (int turn = hub != noIndex ? 0 : 1; turn < 2; ++turn) {
      const bool isWhole = turn == 1;
      share.begin = greater(share.begin, isWhole ? facet + 1 : 0);
      walkNear(target, isWhole ? own : rimOf(own, target.tree.vertices[hub]),
               {{target.bodies[facet]}, isWhole ? reach : 2 * perFlatInset * reach}, share, test,
               [&](Index node) { return isWhole && hub != noIndex && nodeHubs[node] == hub; });
    }
  }
};

} // namespace

void checkIntersections(const TriangleTree& tree, const Target& target, const Survey& survey,
                        const Progress& progress) {
  const Hubs hubs = findHubs(tree, survey.target);
  searchInShares(target, survey.target.size(), progress,
                 SelfIntersections{survey, hubs.byFacet.view(), hubs.byNode.view()});
}

} // namespace octant::mesh_check
