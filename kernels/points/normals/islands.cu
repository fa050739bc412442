// Where points crowd along a curve, as around the poles of a globe, they have no neighbours but
// each other. Such an island takes its sense from the nearest surface that it continues.
#include "execution/gather.h"
#include "execution/reduce.h"
#include "points/nearest_point.h"
#include "points/normals/steps.h"

namespace octant {
namespace {

/// The largest piece has at least this many times the points of an island.
constexpr double islandRatio = 16;
/// The mean vote that overrules an island's own sense.
constexpr double clearVote = 0.5;

/// By piece.
Buffer<bool> findIslands(const Pieces& pieces, Span<const Facing> facings) {
  Device& device = pieces.sizes.device();
  const auto sizes = pieces.sizes.view();
  const auto largestBuffer =
      reduceByGroup<LargestMagnitude>(device, sizes.size(), 1, [=] OCTANT_HD(Index piece) {
        return Term<double>{0, static_cast<double>(sizes[piece])};
      });
  const auto largest = largestBuffer.view();
  return tabulate<bool>(device, sizes.size(), [=] OCTANT_HD(Index piece) {
    return facings[piece].isOpen &&
           islandRatio * static_cast<double>(sizes[piece]) <= bitCast<double>(largest[0]);
  });
}

/// For each of the `places`, the nearest place that is on a piece, and not on an island.
Buffer<Index> findShores(const PointTree& tree, Span<const Side> sides, Span<const bool> isIsland,
                         Span<const Index> places) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  const auto isShore = [=] OCTANT_HD(Index place) {
    return sides[place].exists() && !isIsland[sides[place].patch()];
  };
  const PointTree mainland = tree.subset(tabulate<bool>(device, points.size(), isShore).view());
  const auto queries = tabulate<Vec3d>(
      device, places.size(), [=] OCTANT_HD(Index i) { return points[places[i]].position; });
  Buffer<std::int32_t> ids(device, places.size());
  NearestPointResults<Span> results;
  results.id = ids.span();
  nearestPoints(mainland, infinity, queries.view(), results);
  return gather(device, tree.placesById().view(), ids.view());
}

/// The cosine between two normals, as far as both planes hold both points. So a roof learns nothing
/// from the ground below it.
OCTANT_INLINE double continuation(const Surfels& surfels, Index one, Index other) {
  const Vec3d step = surfels.points[other].position - surfels.points[one].position;
  const Vec3d a = surfels.planes[one].normal;
  const Vec3d b = surfels.planes[other].normal;
  const double rise = squared(dot(a, step)) + squared(dot(b, step));
  return dot(a, b) * (rise > 0 ? greater(1 - rise / squaredLength(step), 0.) : 1);
}

} // namespace

void turnIslands(const PointTree& tree, Span<PlaneFit> planes, const Pieces& pieces,
                 Span<const Facing> facings) {
  Device& device = tree.device();
  const auto sides = pieces.sideAt.view();
  const auto sizes = pieces.sizes.view();
  const Buffer<bool> islandBuffer = findIslands(pieces, facings);
  const auto isIsland = islandBuffer.view();
  // What is smaller than one neighbourhood is a stray, and not worth a tree.
  const auto placeBuffer = selectIndices(device, sides.size(), [=] OCTANT_HD(Index place) {
    const Side side = sides[place];
    return side.exists() && isIsland[side.patch()] && sizes[side.patch()] > leastVotingCount;
  });
  if (placeBuffer.empty()) {
    return;
  }
  const auto places = placeBuffer.view();
  const Buffer<Index> shoreBuffer = findShores(tree, sides, isIsland, places);
  const auto shores = shoreBuffer.view();

  const Surfels surfels{tree.view().points, planes};
  const auto voteBuffer =
      reduceByGroup<IntegerSum>(device, places.size(), sizes.size(), [=] OCTANT_HD(Index i) {
        return Term<std::int64_t>{sides[places[i]].patch(),
                                  asVotes(continuation(surfels, places[i], shores[i]))};
      });
  const auto votes = voteBuffer.view();
  forEach(device, places.size(), [=] OCTANT_HD(Index i) {
    const Index piece = sides[places[i]].patch();
    if (votes[piece] < -asVotes(clearVote) * sizes[piece]) {
      planes[places[i]].flip();
    }
  });
}

} // namespace octant
