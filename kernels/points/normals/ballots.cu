#include "execution/gather.h"
#include "points/normals/steps.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

/// A ballot as one point casts it.
struct Slip {
  std::int64_t votes = 0;
  Index rival = noIndex;
  std::int32_t pairs = 0, parallels = 0;
};

/// Each point draws one of the pieces that it borders by lot, so that between them the points
/// reach all, with no list. Neither the lot nor the sum depends on the order of the neighbours.
struct BallotQuery {
  struct Tally {
    Index place;
    Side side;
    std::uint32_t lot;
    Slip slip;
  };

  Surfels surfels;
  Span<const Side> sides;
  Span<const Index> voters;
  Span<Ballot> ballots;

  OCTANT_INLINE Tally start(Index probe, double /*radius*/) const {
    const Index place = voters.empty() ? probe : voters[probe];
    return {place, sides[place], 0, {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index /*probe*/, Link run, double squaredDistance) const {
    const Side side = sides[run.first];
    if (side.patch() == tally.side.patch() || !side.exists() || !tally.side.exists()) {
      return;
    }
    // No two pieces draw the same lot, since both steps are reversible.
    const std::uint32_t lot = (side.patch() ^ tally.place * 0x85ebca6bU) * 0x9e3779b9U;
    // A stray has neighbours, but is nobody's.
    if (lot < tally.lot || squaredDistance > squared(4 * surfels.planes[run.first].reach)) {
      return;
    }
    if (side.patch() != tally.slip.rival) {
      tally.lot = lot;
      tally.slip = {0, side.patch()};
    }
    const double agreement = surfels.agreement(tally.place, run.first);
    const double flatness = surfels.flatness(tally.place) * surfels.flatness(run.first);
    const std::int32_t votes = asVotes(agreement * std::fabs(agreement) * flatness);
    const int sense = side.isBack() == tally.side.isBack() ? 1 : -1;
    const bool areParallel =
        dot(surfels.planes[tally.place].normal, surfels.planes[run.first].normal) > 0;
    tally.slip.votes += static_cast<std::int64_t>(sense * votes);
    tally.slip.parallels += areParallel ? sense : -sense;
    ++tally.slip.pairs;
  }

  OCTANT_INLINE void finish(const Tally& tally, Index probe, double /*radius*/) const {
    const Slip slip = tally.slip;
    const Index own = tally.side.patch();
    const Index rival = slip.votes != 0 ? slip.rival : own;
    ballots[probe] = {lesser(own, rival), greater(own, rival), slip.votes, slip.pairs,
                      slip.parallels};
  }
};

} // namespace

Buffer<Ballot> castBallots(const PointTree& tree, const Neighborhoods& neighborhoods,
                           Span<const PlaneFit> planes, Span<const Side> sides,
                           Span<const Index> voters, const Progress& progress) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  Buffer<Ballot> ballots(device, voters.empty() ? points.size() : voters.size());
  const BallotQuery query{{points, planes}, sides, voters, ballots.span()};
  if (voters.empty()) {
    neighborhoods.reduce(query, progress);
  } else {
    neighborhoods.reduce(gather(device, points, voters).view(), query, progress);
  }
  return ballots;
}

} // namespace octant
