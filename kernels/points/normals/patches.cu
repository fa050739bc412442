#include "points/normals/steps.h"

namespace octant {
namespace {

/// How many places back a point looks for one to follow.
constexpr Index lookBack = 8;
/// Much less lets a patch cross a sharp edge, and much more leaves noisy points without one.
constexpr double leastAgreement = 0.8;

/// The nearest earlier place of the run that is clearly on the same sheet, or else `place`.
OCTANT_INLINE Index leaderOf(const Surfels& surfels, Index place) {
  const PlaneFit own = surfels.planes[place];
  const Index end = lesser(place % Patches::run, lookBack);
  for (Index back = 1; back <= end && own.hasNormal(); ++back) {
    const Index other = place - back;
    const PlaneFit plane = surfels.planes[other];
    const Vec3d step = surfels.points[other].position - surfels.points[place].position;
    const double cosine = dot(own.normal, plane.normal);
    if (squaredLength(step) <= squared(lesser(own.reach, plane.reach)) &&
        std::fabs(cosine) >= leastAgreement &&
        surfels.agreement(place, other) * cosine >= squared(leastAgreement)) {
      return other;
    }
  }
  return place;
}

} // namespace

Patches formPatches(const PointTree& tree, Span<PlaneFit> planes) {
  Device& device = tree.device();
  const Surfels surfels{tree.view().points, planes};
  // Twice the distance back to the leader, plus 1 if that faces the other way.
  const auto linkBuffer = tabulate<std::uint8_t>(device, tree.size(), [=] OCTANT_HD(Index place) {
    const Index leader = leaderOf(surfels, place);
    const bool opposes = dot(planes[place].normal, planes[leader].normal) < 0;
    return static_cast<std::uint8_t>(2 * (place - leader) + (opposes ? 1 : 0));
  });
  const auto links = linkBuffer.view();

  Patches patches{Buffer<Index>::filled(device, tree.size(), 0xff),
                  selectIndices(device, tree.size(), [=] OCTANT_HD(Index place) {
                    return links[place] == 0 && planes[place].hasNormal();
                  })};
  const auto patchAt = patches.patchAt.span();
  const auto firstPlaces = patches.firstPlaces.view();
  forEach(device, firstPlaces.size(),
          [=] OCTANT_HD(Index patch) { patchAt[firstPlaces[patch]] = patch; });
  forEach(device, tree.size(), [=] OCTANT_HD(Index place) {
    Index first = place;
    int turns = 0;
    for (; links[first] != 0; first -= links[first] / 2) {
      turns += links[first] % 2;
    }
    if (first != place) {
      patchAt[place] = patchAt[first];
    }
    if (turns % 2 != 0) {
      planes[place].flip();
    }
  });
  return patches;
}

} // namespace octant
