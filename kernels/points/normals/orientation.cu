#include "points/normals/orientation.h"

#include "execution/reduce.h"
#include "points/normals/steps.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

/// A piece of fewer points cast so few ballots that it may have missed a piece beside it.
constexpr std::int64_t smallPiece = 32;

Pieces piecesOf(const Patches& patches, DisjointSets& sets) {
  Device& device = patches.patchAt.device();
  const auto patchAt = patches.patchAt.view();
  const Buffer<Index> rootBuffer = sets.roots();
  const auto roots = rootBuffer.view();
  Pieces pieces;
  pieces.sideAt = tabulate<Side>(device, patchAt.size(), [=] OCTANT_HD(Index place) {
    return Side{patchAt[place] != noIndex ? roots[Side::frontOf(patchAt[place]).bits] : noIndex};
  });
  const auto sides = pieces.sideAt.view();
  pieces.sizes = reduceByGroup<IntegerSum>(
      device, sides.size(), patches.firstPlaces.size(), [=] OCTANT_HD(Index place) {
        return Term<std::int64_t>{sides[place].patchOrNone(), 1};
      });
  return pieces;
}

Buffer<Index> placesInSmallPieces(const Pieces& pieces) {
  const auto sides = pieces.sideAt.view();
  const auto sizes = pieces.sizes.view();
  return selectIndices(pieces.sideAt.device(), sides.size(), [=] OCTANT_HD(Index place) {
    return sides[place].exists() && sizes[sides[place].patch()] < smallPiece;
  });
}

Pieces assemblePieces(const PointTree& tree, const NeighborSearch& search,
                      Span<const PlaneFit> planes, const Patches& patches,
                      const Progress& progress) {
  constexpr double voted = 0.7;
  const Neighborhoods neighborhoods(tree, search);
  DisjointSets sets(tree.device(), 2 * patches.firstPlaces.size());
  Pieces pieces = piecesOf(patches, sets);
  Buffer<Ballot> ballots = castBallots(tree, neighborhoods, planes, pieces.sideAt.view(), {},
                                       portion(progress, 0, voted));
  while (mergePieces(std::move(ballots), pieces.sizes.span(), sets.joiner())) {
    pieces = piecesOf(patches, sets);
    const Buffer<Index> voters = placesInSmallPieces(pieces);
    if (voters.empty()) {
      break;
    }
    ballots = castBallots(tree, neighborhoods, planes, pieces.sideAt.view(), voters.view(),
                          portion(progress, voted, voted));
  }
  return pieces;
}

} // namespace

void orientConsistently(const PointTree& tree, const NeighborSearch& search, PlaneFits& fits,
                        const Progress& progress) {
  const auto planes = fits.planes.span();
  const Patches patches = formPatches(tree, planes);
  NeighborSearch wider = search;
  wider.count = greater(search.count, leastVotingCount);
  const Pieces pieces = assemblePieces(tree, wider, planes, patches, progress);

  const Buffer<Facing> facingBuffer = findFacings(tree, fits, patches, pieces);
  const auto facings = facingBuffer.view();
  const auto sides = pieces.sideAt.view();
  forEach(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    const Side side = sides[place];
    if (side.exists() && side.isBack() != facings[side.patch()].isReversed) {
      planes[place].flip();
    }
  });
  turnIslands(tree, planes, pieces, facings);
  report(progress, 1);
}

} // namespace octant
