// Boruvka's rounds over the graph of pieces, whose parallel edges are summed after each.
#include "execution/first_equal.h"
#include "execution/key_set.h"
#include "points/normals/steps.h"

namespace octant {
namespace {

/// One ballot for each pair of pieces that are apart and not tied, in order of first appearance.
Buffer<Ballot> pooled(Buffer<Ballot> ballotBuffer) {
  Device& device = ballotBuffer.device();
  const auto ballots = ballotBuffer.span();
  const auto firstBuffer = firstEqual(device, ballots.size(), [=] OCTANT_HD(Index i) {
    return GroupKey{ballots[i].low, ballots[i].high, 0, ballots[i].low != ballots[i].high};
  });
  const auto firsts = firstBuffer.view();
  forEach(device, ballots.size(), [=] OCTANT_HD(Index i) {
    if (firsts[i] != i) {
      atomic::add(ballots[firsts[i]].votes, ballots[i].votes);
      atomic::add(ballots[firsts[i]].pairs, ballots[i].pairs);
      atomic::add(ballots[firsts[i]].parallels, ballots[i].parallels);
    }
  });
  const auto keptBuffer = selectIndices(device, ballots.size(), [=] OCTANT_HD(Index i) {
    return firsts[i] == i && ballots[i].low != ballots[i].high && ballots[i].votes != 0;
  });
  const auto kept = keptBuffer.view();
  return tabulate<Ballot>(device, kept.size(), [=] OCTANT_HD(Index i) { return ballots[kept[i]]; });
}

/// By the mean vote, as if a few more pairs had abstained. The order is strict, so the ballots
/// chosen form no cycle, and its ties are scrambled, which keeps chains of joins short on a plane.
OCTANT_INLINE std::uint64_t rankOf(const Ballot& ballot, Index number) {
  constexpr int abstaining = 16;
  const float mean =
      static_cast<float>(ballot.votes) / static_cast<float>(ballot.pairs + abstaining);
  return keyOfPair(bitCast<std::uint32_t>(std::fabs(mean)), number * 0x9e3779b9U);
}

/// At its edge, a roof above the ground looks just like one face of a thin plate. So a vote for
/// opposed normals must have as much weight as a shared outline would give it.
OCTANT_INLINE bool binds(const Ballot& ballot, Span<const std::int64_t> sizes) {
  constexpr double votesPerSide = 0.4;
  // A smaller piece cannot stand alone.
  constexpr double leastSide = 6;
  const double side = std::sqrt(static_cast<double>(lesser(sizes[ballot.low], sizes[ballot.high])));
  return (ballot.votes > 0 ? ballot.parallels : -ballot.parallels) > 0 ||
         std::fabs(static_cast<double>(ballot.votes)) >= asVotes(votesPerSide) * (side - leastSide);
}

/// Each piece follows the clearest ballot that binds it.
void joinClearest(Device& device, Span<const Ballot> ballots, Span<const std::int64_t> sizes,
                  Span<std::uint64_t> best, DisjointSets::Joiner sides) {
  forEach(device, ballots.size(), [=] OCTANT_HD(Index i) {
    if (binds(ballots[i], sizes)) {
      atomic::raise(best[ballots[i].low], rankOf(ballots[i], i));
      atomic::raise(best[ballots[i].high], rankOf(ballots[i], i));
    }
  });
  forEach(device, ballots.size(), [=] OCTANT_HD(Index i) {
    const Ballot ballot = ballots[i];
    if (best[ballot.low] == rankOf(ballot, i) || best[ballot.high] == rankOf(ballot, i)) {
      const Side low = Side::frontOf(ballot.low);
      const Side high = Side::frontOf(ballot.high).flippedIf(ballot.votes < 0);
      sides(low.bits, high.bits);
      sides(low.flippedIf(true).bits, high.flippedIf(true).bits);
    }
  });
}

/// Hands the ballots and sizes of the pieces that were joined to their heirs, and clears `best`.
void passOn(Device& device, Span<Ballot> ballots, Span<std::int64_t> sizes,
            Span<std::uint64_t> best, DisjointSets::Joiner sides) {
  forEach(device, ballots.size(), [=] OCTANT_HD(Index i) {
    const auto heirOf = [&](Index piece) {
      const Side heir{sides.rootOf(Side::frontOf(piece).bits)};
      // Only one of a piece's ballots finds its rank still there.
      if (atomic::load(best[piece]) != 0 && atomic::replace(best[piece], std::uint64_t{0}) != 0 &&
          heir.patch() != piece) {
        atomic::add(sizes[heir.patch()], sizes[piece]);
      }
      return heir;
    };
    Ballot& ballot = ballots[i];
    const Side a = heirOf(ballot.low);
    const Side b = heirOf(ballot.high);
    const int sense = a.isBack() == b.isBack() ? 1 : -1;
    ballot = {lesser(a.patch(), b.patch()), greater(a.patch(), b.patch()), sense * ballot.votes,
              ballot.pairs, sense * ballot.parallels};
  });
}

} // namespace

bool mergePieces(Buffer<Ballot> ballots, Span<std::int64_t> sizes, DisjointSets::Joiner sides) {
  Device& device = ballots.device();
  auto best = Buffer<std::uint64_t>::filled(device, sizes.size(), 0);
  ballots = pooled(std::move(ballots));
  const std::size_t cast = ballots.size();
  // Every join uses up a ballot.
  for (std::size_t before = 0; !ballots.empty() && ballots.size() != before;) {
    before = ballots.size();
    joinClearest(device, ballots.view(), sizes, best.span(), sides);
    passOn(device, ballots.span(), sizes, best.span(), sides);
    ballots = pooled(std::move(ballots));
  }
  return ballots.size() < cast;
}

} // namespace octant
