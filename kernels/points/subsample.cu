// The points are taken in rounds of growing size, by their turns. A round's points are first struck
// out against a tree of the points kept so far, of which few can be near any one. Those that
// remain fill the gaps, so they are sparse too, and settle among themselves. Hence no search meets
// many points, however many the spacing covers. One search lists whom each of those waits for, and
// the lists then decide nearly all.
#include "points/subsample.h"

#include "execution/gather.h"
#include "execution/reduce.h"
#include "points/search/radius.h"

namespace octant {
namespace {

/// A point's mark is one of these, or once it is kept the lowest id known at its position.
constexpr Index undecided = noIndex;
constexpr Index dropped = noIndex - 1;

/// Each round multiplies the total by 2^growthBits. The first has at least 2^firstRoundBits points,
/// and as many more as leave about 2^crowdBits within the spacing where they are densest.
constexpr int growthBits = 2;
constexpr int firstRoundBits = 8;
constexpr int crowdBits = 1;

struct Rival {
  Index place;
  std::uint32_t turn;
};

/// The points that have their turn, and what is known of them. Marks only ever become final, so it
/// does not matter whether a contender already sees those of its own launch.
struct Field {
  Span<const TreePoint> points;
  Span<Index> marks;
  Radii spacing;
  /// Their places in `points`, ascending.
  Span<const Index> contenders;

  OCTANT_INLINE const TreePoint& pointOf(Index contender) const {
    return points[contenders[contender]];
  }

  /// By more than rounding, so that a lattice whose step was typed as the spacing stays whole.
  OCTANT_INLINE bool isTooClose(Index contender, Index place, double squaredDistance) const {
    const auto isCloserAt = [&](double magnitude) {
      return squaredDistance <=
             squared(2 * spacing.uniform - spacing.widened(spacing.uniform, magnitude));
    };
    return isCloserAt(infinity) || isCloserAt(greater(largestMagnitude(pointOf(contender).position),
                                                      largestMagnitude(points[place].position)));
  }

  OCTANT_INLINE void keep(Index contender) const {
    atomic::store(marks[contenders[contender]], pointOf(contender).id);
  }

  /// `winner` is the place of a kept point that is too close.
  OCTANT_INLINE void drop(Index contender, Index winner) const {
    atomic::store(marks[contenders[contender]], dropped);
    if (points[winner].position == pointOf(contender).position) {
      atomic::lower(marks[winner], pointOf(contender).id);
    }
  }
};

/// By contender, the undecided rivals that come before it.
struct WaitLists {
  static constexpr Index longest = 8;

  /// 0 once the contender is decided, and over `longest` if its list is cut short.
  Span<std::uint8_t> counts;
  Span<Index> places;

  OCTANT_INLINE Index& at(Index contender, Index number) const {
    return places[std::size_t{contender} * longest + number];
  }

  WaitLists slice(std::size_t first, std::size_t count) const {
    return counts.empty() ? *this
                          : WaitLists{counts.slice(first, count),
                                      places.slice(first * longest, count * longest)};
  }
};

/// Decides the contenders that it can, and lists whom the others wait for.
struct Contest {
  struct Tally {
    std::uint32_t turn;
    Index winner, waitCount;
  };

  Field field;
  /// By place in the tree that is searched.
  Span<const Rival> rivals;
  /// Empty if the rivals are the points kept so far, and not the contenders' own round.
  WaitLists waits;

  OCTANT_INLINE Tally start(Index probe, double /*radius*/) const {
    return {turnOf(field.pointOf(probe).id), noIndex, 0};
  }

  OCTANT_INLINE void add(Tally& tally, Index probe, Link run, double squaredDistance) const {
    if (!field.isTooClose(probe, rivals[run.first].place, squaredDistance)) {
      return;
    }
    for (Index index = run.first; index < run.end(); ++index) {
      const Rival rival = rivals[index];
      const Index mark = waits.counts.empty() ? 0 : atomic::load(field.marks[rival.place]);
      tally.winner = mark < dropped ? rival.place : tally.winner;
      if (mark == undecided && rival.turn < tally.turn) {
        waits.at(probe, lesser(tally.waitCount++, WaitLists::longest - 1)) = rival.place;
      }
    }
  }

  OCTANT_INLINE void finish(const Tally& tally, Index probe, double /*radius*/) const {
    if (tally.winner != noIndex) {
      field.drop(probe, tally.winner);
    } else if (tally.waitCount > 0) {
      waits.counts[probe] = lesser(tally.waitCount, WaitLists::longest + 1);
    } else if (!waits.counts.empty()) {
      field.keep(probe);
    }
  }
};

/// Decides a contender if its list allows that by now.
struct Settle {
  /// Chains of points that wait for each other are seldom longer.
  static constexpr int passes = 12;

  Field field;
  WaitLists waits;

  OCTANT_INLINE void operator()(Index contender) const {
    const Index count = waits.counts[contender];
    bool isWaiting = count > WaitLists::longest;
    for (Index number = 0; number < lesser(count, Index{WaitLists::longest}); ++number) {
      const Index place = waits.at(contender, number);
      const Index mark = atomic::load(field.marks[place]);
      if (mark < dropped) {
        field.drop(contender, place);
        waits.counts[contender] = 0;
        return;
      }
      isWaiting |= mark == undecided;
    }
    if (count > 0 && !isWaiting) {
      field.keep(contender);
      waits.counts[contender] = 0;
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

void hold(const Field& field, const Rivals& rivals, const WaitLists& waits,
          const Progress& progress) {
  NeighborSearch search;
  search.kind = NeighborSearch::Kind::Radius;
  search.radius = field.spacing.uniform;
  Device& device = rivals.tree.device();
  const SearchSetup setup(rivals.tree, search);
  Batches batches(device, field.contenders.size(), Batches::usualSize(device));
  batches.run(progress, [&](const Batch& batch) {
    Field part = field;
    part.contenders = field.contenders.slice(batch.first, batch.count);
    const auto probes = gather(device, part.points, part.contenders);
    searchRadius<false>(setup, probes.view(),
                        Contest{part, rivals.byPlace.view(), waits.slice(batch.first, batch.count)},
                        batch.progress);
  });
}

Buffer<Index> undecidedOf(Device& device, const Field& field) {
  return withMarks(device, field.contenders, field.marks, undecided, undecided);
}

/// Decides all the contenders, of which none is too close to a kept point.
void settle(const PointTree& tree, Field field, const Progress& progress) {
  Device& device = tree.device();
  const Rivals rivals = rivalsAt(tree, field.contenders);
  Buffer<Index> places(device, field.contenders.size() * WaitLists::longest);
  Buffer<Index> rest;
  while (!field.contenders.empty()) {
    auto counts = Buffer<std::uint8_t>::filled(device, field.contenders.size(), 0);
    const WaitLists waits{counts.span(), places.span()};
    hold(field, rivals, waits, rest.empty() ? progress : Progress());
    for (int pass = 0; pass < Settle::passes; ++pass) {
      forEach(device, counts.size(), Settle{field, waits});
    }
    rest = undecidedOf(device, field);
    field.contenders = rest.view();
  }
}

/// About the logarithm of the most points within the spacing of one: that of the longest stretch
/// of the curve whose ends are so close.
int crowdingOf(const PointTree& tree, double spacing) {
  constexpr Index stride = 16;
  const auto points = tree.view().points;
  const auto stretchAt = [=] OCTANT_HD(Index sample) {
    const std::size_t place = std::size_t{sample} * stride;
    int bits = 0;
    while (place + (std::size_t{1} << bits) < points.size() &&
           squaredLength(points[place + (std::size_t{1} << bits)].position -
                         points[place].position) <= squared(spacing)) {
      ++bits;
    }
    return Term<double>{0, static_cast<double>(bits)};
  };
  return static_cast<int>(bitCast<double>(downloadOne(reduceByGroup<LargestMagnitude>(
      tree.device(), divideUp(points.size(), stride), 1, stretchAt))));
}

/// The places of the points, round by round.
struct Schedule {
  Buffer<Index> places;
  /// The total comes last.
  std::vector<Index> starts;
};

Schedule scheduleOf(const PointTree& tree, double spacing) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  const int thinningBits = lesser(bitsFor(tree.size()) - firstRoundBits,
                                  crowdingOf(tree, spacing) - crowdBits + growthBits - 1);
  const int last = greater(thinningBits, 0) / growthBits;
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

Buffer<Index> subsample(const PointTree& tree, double spacing, double pointRoundoff,
                        const Progress& progress) {
  if (!(spacing > 0)) {
    throw Error("The spacing must be a positive length.");
  }
  Device& device = tree.device();
  auto marks = Buffer<Index>::filled(device, tree.size(), 0xff);
  const Radii radii{
      cappedReach(spacing), {}, greater(tree.roundoff(), pointRoundoff), doubleRoundoff};
  const Schedule schedule = scheduleOf(tree, radii.uniform);
  for (std::size_t round = 0; round + 1 < schedule.starts.size(); ++round) {
    const Index begin = schedule.starts[round];
    const Index end = schedule.starts[round + 1];
    const auto places = schedule.places.view();
    const double total = greater(tree.size(), 1U);
    const Progress share = portion(progress, begin / total, end / total);

    Field field{tree.view().points, marks.span(), radii, places.slice(begin, end - begin)};
    Buffer<Index> rest;
    if (begin > 0) {
      const auto kept = withMarks(device, places.slice(0, begin), marks.view(), 0, dropped - 1);
      hold(field, rivalsAt(tree, kept.view()), {}, portion(share, 0, 0.5));
      rest = undecidedOf(device, field);
      field.contenders = rest.view();
    }
    settle(tree, field, portion(share, 0.5, 1));
  }
  return keptIds(tree, marks.view());
}

} // namespace octant
