// The points are taken in rounds of growing size, by their turns. A round's points are first struck
// out against a tree of the points kept so far, of which few can be near any one. Those that
// remain fill the gaps, so they are sparse too, and settle among themselves. Hence no search meets
// many points, however many the spacing covers.
#include "points/subsample.h"

#include "execution/algorithms.h"
#include "points/search/radius.h"

namespace octant {
namespace {

/// A point's mark is one of these, or once it is kept the lowest id known at its position.
constexpr Index undecided = noIndex;
constexpr Index dropped = noIndex - 1;

/// The first round has about 2^firstRoundBits points, and each multiplies the total by
/// 2^growthBits.
constexpr int firstRoundBits = 8;
constexpr int growthBits = 2;

/// A lattice whose step was typed as the spacing stays whole.
constexpr double spacingAllowance = 1e-12;

struct Rival {
  Index place;
  std::uint32_t turn;
};

/// Decides the probes that it can. Marks only ever become final, so it does not matter whether a
/// probe already sees those of its own launch.
struct Contest {
  struct Tally {
    std::uint32_t turn;
    bool loses, waits;
  };

  Span<const TreePoint> points;
  Span<Index> marks;
  /// By probe, its place in `points`.
  Span<const Index> contenders;
  /// By place in the tree that is searched.
  Span<const Rival> rivals;
  double squaredSpacing;
  /// Whether the contenders have no undecided rivals but these.
  bool isFinal;

  OCTANT_INLINE Tally start(Index probe, double /*radius*/) const {
    return {turnOf(points[contenders[probe]].id), false, false};
  }

  OCTANT_INLINE void add(Tally& tally, Index probe, Link run, double squaredDistance) const {
    if (squaredDistance > squaredSpacing) {
      return;
    }
    for (Index index = run.first; index < run.end(); ++index) {
      const Rival rival = rivals[index];
      const Index mark = atomic::load(marks[rival.place]);
      tally.loses |= mark < dropped;
      tally.waits |= mark == undecided && rival.turn < tally.turn;
      if (mark < dropped && squaredDistance == 0) {
        atomic::lower(marks[rival.place], points[contenders[probe]].id);
      }
    }
  }

  OCTANT_INLINE void finish(const Tally& tally, Index probe, double /*radius*/) const {
    const Index place = contenders[probe];
    if (tally.loses || (isFinal && !tally.waits)) {
      atomic::store(marks[place], tally.loses ? dropped : points[place].id);
    }
  }
};

/// Some points of a tree, in a tree of their own.
struct Rivals {
  PointTree tree;
  Buffer<Rival> byPlace;
};

Rivals rivalsAt(const PointTree& whole, Span<const Index> places) {
  Device& device = whole.device();
  const auto points = whole.view().points;
  const auto positionAt = [=] OCTANT_HD(Index i) { return points[places[i]].position; };
  PointTree tree(device, tabulate<Vec3d>(device, places.size(), positionAt).view());
  const auto sorted = tree.view().points;
  auto byPlace = tabulate<Rival>(device, places.size(), [=] OCTANT_HD(Index i) {
    const Index place = places[sorted[i].id];
    return Rival{place, turnOf(points[place].id)};
  });
  return {std::move(tree), std::move(byPlace)};
}

/// Those of the places whose marks are from `lowest` to `highest`, in their order.
Buffer<Index> withMarks(Device& device, Span<const Index> places, Span<const Index> marks,
                        Index lowest, Index highest) {
  Buffer<Index> chosenBuffer = selectIndices(device, places.size(), [=] OCTANT_HD(Index i) {
    return marks[places[i]] >= lowest && marks[places[i]] <= highest;
  });
  const auto chosen = chosenBuffer.span();
  forEach(device, chosen.size(), [=] OCTANT_HD(Index i) { chosen[i] = places[chosen[i]]; });
  return chosenBuffer;
}

/// Returns the contenders that are still undecided. They must ascend.
Buffer<Index> hold(Contest contest, const Rivals& rivals, const Progress& progress) {
  Device& device = rivals.tree.device();
  const auto contenders = contest.contenders;
  NeighborSearch search;
  search.kind = NeighborSearch::Kind::Radius;
  search.radius = std::sqrt(contest.squaredSpacing);
  contest.rivals = rivals.byPlace.view();
  {
    const auto probes = tabulate<TreePoint>(device, contenders.size(), [=] OCTANT_HD(Index i) {
      return contest.points[contenders[i]];
    });
    searchRadius<false>(SearchSetup(rivals.tree, search), probes.view(), contest, progress);
  }
  return withMarks(device, contenders, contest.marks, undecided, undecided);
}

/// The places of the points, round by round.
struct Schedule {
  Buffer<Index> places;
  /// The total comes last.
  std::vector<Index> starts;
};

Schedule scheduleOf(const PointTree& tree) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  const int last = greater(bitsFor(tree.size()) - firstRoundBits, 0) / growthBits;
  auto roundBuffer = tabulate<std::uint32_t>(device, points.size(), [=] OCTANT_HD(Index place) {
    return greater(last - (31 - highestBit(turnOf(points[place].id))) / growthBits, 0);
  });
  Buffer<Index> places = identities(device, points.size());
  sortByKey(roundBuffer, places, bitsFor(last + 1));
  const auto rounds = roundBuffer.view();
  const Index size = tree.size();
  return {std::move(places), download(tabulate<Index>(device, last + 2, [=] OCTANT_HD(Index round) {
            return partitionPoint(0, size, [&](Index i) { return rounds[i] < round; });
          }))};
}

Buffer<Index> keptIds(const PointTree& tree, Span<const Index> marks) {
  auto flagBuffer = Buffer<std::uint8_t>::filled(tree.device(), tree.inputSize(), 0);
  const auto isKept = flagBuffer.span();
  forEach(tree.device(), marks.size(), [=] OCTANT_HD(Index place) {
    if (marks[place] < dropped) {
      isKept[marks[place]] = 1;
    }
  });
  return selectIndices(tree.device(), isKept.size(),
                       [=] OCTANT_HD(Index id) { return isKept[id]; });
}

} // namespace

Buffer<Index> subsample(const PointTree& tree, double spacing, const Progress& progress) {
  if (!(spacing > 0)) {
    throw Error("The spacing must be a positive length.");
  }
  Device& device = tree.device();
  auto marks = Buffer<Index>::filled(device, tree.size(), 0xff);
  const double reach = lesser(spacing * (1 - spacingAllowance), 4 * largestCoordinate);
  const auto contestOf = [&](Span<const Index> contenders, bool isFinal) {
    return Contest{tree.view().points, marks.span(), contenders, {}, squared(reach), isFinal};
  };

  const Schedule schedule = scheduleOf(tree);
  for (std::size_t round = 0; round + 1 < schedule.starts.size(); ++round) {
    const Index begin = schedule.starts[round];
    const Index end = schedule.starts[round + 1];
    const auto places = schedule.places.view();
    const double total = greater(tree.size(), 1U);
    const Progress share = portion(progress, begin / total, end / total);

    Span<const Index> contenders = places.slice(begin, end - begin);
    Buffer<Index> rest;
    if (begin > 0) {
      const auto kept = withMarks(device, places.slice(0, begin), marks.view(), 0, dropped - 1);
      rest =
          hold(contestOf(contenders, false), rivalsAt(tree, kept.view()), portion(share, 0, 0.5));
      contenders = rest.view();
    }
    const Rivals newcomers = rivalsAt(tree, contenders);
    while (!contenders.empty()) {
      rest = hold(contestOf(contenders, true), newcomers, {});
      contenders = rest.view();
      report(share, 1 - 0.5 * static_cast<double>(rest.size()) / newcomers.tree.size());
    }
  }
  return keptIds(tree, marks.view());
}

} // namespace octant
