#include "parallel/Clusters.h"

#include <tbb/parallel_sort.h>

#include <tuple>

#include "execution/components.h"

namespace vtkOctant {
namespace {

/// One rank's cluster: the rank in the high half, and its id there in the low one.
using Fragment = std::uint64_t;

Fragment FragmentOf(int rank, std::size_t id) { return static_cast<Fragment>(rank) << 32 | id; }
std::size_t IdOf(Fragment fragment) { return fragment & 0xffffffffU; }

/// What ranks a cluster.
struct Extent {
  std::size_t Size = 0;
  /// The order of its first point, and that of the first point of that one's piece.
  std::size_t First = SIZE_MAX, Piece = SIZE_MAX;

  void Add(const Extent& other) {
    *this = {this->Size + other.Size, std::min(this->First, other.First),
             std::min(this->Piece, other.Piece)};
  }
  bool operator<(const Extent& other) const {
    return std::tie(other.Size, this->First) < std::tie(this->Size, other.First);
  }
};

/// Calls `visit(part, index)` for the points of the own or of the borrowed parts.
template <class Visit>
void ForPoints(const Blocks& blocks, bool borrowed, Visit visit) {
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    const std::size_t size =
        blocks.Parts[part].IsBorrowed() == borrowed ? blocks.Points.Size(part) : 0;
    for (std::size_t index = 0; index < size; ++index) {
      visit(part, index);
    }
  }
}

/// The fragments that touch others, on all ranks, and the clusters that they form.
struct Bridges {
  Bridges(const Blocks& blocks, const Loans& loans, const std::vector<std::int8_t>& cores,
          const Column<int>& ids, const std::vector<Extent>& extents) {
    // A borrowed core point is in a fragment here, and in one at its owner. Only fragments with
    // points of this rank's own tell anything that the other ranks do not know.
    const Ranks& ranks = blocks.Holders;
    std::vector<int> ownIds;
    ForPoints(blocks, true, [&](std::size_t part, std::size_t index) {
      ownIds.push_back(ids.Parts[part][index]);
    });
    Share::Refresh(blocks, loans, {ids.Parts.begin(), ids.Parts.end()}, sizeof(int));
    std::vector<std::array<Fragment, 2>> links;
    auto ownId = ownIds.begin();
    ForPoints(blocks, true, [&](std::size_t part, std::size_t index) {
      if (cores[blocks.Points.Start(part) + index] == 1 && extents[*ownId].Size > 0) {
        links.push_back({FragmentOf(ranks.Own(), *ownId),
                         FragmentOf(blocks.Parts[part].Lender, ids.Parts[part][index])});
      }
      ++ownId;
    });
    SortUnique(links);
    this->Connect(ranks.Concatenate(std::move(links)));
  }

  std::size_t PlaceOf(Fragment fragment) const {
    return std::lower_bound(this->Fragments.begin(), this->Fragments.end(), fragment) -
           this->Fragments.begin();
  }

  void Connect(const std::vector<std::array<Fragment, 2>>& links) {
    for (const auto& link : links) {
      this->Fragments.insert(this->Fragments.end(), link.begin(), link.end());
    }
    SortUnique(this->Fragments);
    std::vector<std::array<octant::Index, 2>> pairs;
    pairs.reserve(links.size());
    for (const auto& [one, other] : links) {
      pairs.push_back({static_cast<octant::Index>(this->PlaceOf(one)),
                       static_cast<octant::Index>(this->PlaceOf(other))});
    }
    this->Roots = octant::rootsOfLinks(this->Fragments.size(), pairs);
  }

  /// Ascending.
  std::vector<Fragment> Fragments;
  /// By fragment, the place of its cluster's first.
  std::vector<octant::Index> Roots;
};

/// Numbers clusters, each of which the rank with its first point holds, without gathering them:
/// those of one size and piece follow each other, so only such runs are compared.
class Numbers {
public:
  /// `own` is sorted.
  Numbers(const Ranks& ranks, const std::vector<Extent>& own) {
    struct Run {
      Extent Start;
      std::size_t Count;
      int Rank;
    };
    std::vector<Run> runs;
    for (const Extent& cluster : own) {
      if (runs.empty() || runs.back().Start.Size != cluster.Size ||
          runs.back().Start.Piece != cluster.Piece) {
        runs.push_back({cluster, 0, ranks.Own()});
      }
      ++runs.back().Count;
    }
    runs = ranks.Concatenate(std::move(runs));
    std::sort(runs.begin(), runs.end(),
              [](const Run& a, const Run& b) { return a.Start < b.Start; });
    for (const Run& run : runs) {
      if (this->Total + run.Count > VTK_INT_MAX || run.Start.Size > VTK_INT_MAX) {
        throw octant::Error(
            "The clusters are too many or too large to number: the limit of both is " +
            std::to_string(VTK_INT_MAX) + ". Subsample the points.");
      }
      for (std::size_t index = 0; run.Rank == ranks.Own() && index < run.Count; ++index) {
        this->OfOwn.push_back(static_cast<int>(this->Total + index));
      }
      this->Total += run.Count;
    }
  }

  std::vector<int> OfOwn;
  std::size_t Total = 0;
};

} // namespace

std::size_t MergeClusters(const Blocks& blocks, const Loans& loans, std::size_t localCount,
                          const std::vector<std::int8_t>& cores, const Column<int>& ids,
                          const Column<int>& sizes) {
  const Ranks& ranks = blocks.Holders;
  std::vector<Extent> extents(localCount);
  ForPoints(blocks, false, [&](std::size_t part, std::size_t index) {
    if (const int id = ids.Parts[part][index]; id >= 0) {
      extents[id].Add({1, blocks.Parts[part].Order + index, blocks.Parts[part].Order});
    }
  });

  const Bridges bridges(blocks, loans, cores, ids, extents);
  const std::size_t firstOwn = bridges.PlaceOf(FragmentOf(ranks.Own(), 0));
  const std::size_t endOwn = bridges.PlaceOf(FragmentOf(ranks.Own() + 1, 0));
  const auto idAt = [&](std::size_t place) { return IdOf(bridges.Fragments[place]); };
  std::vector<Extent> parts;
  for (std::size_t place = firstOwn; place < endOwn; ++place) {
    parts.push_back(extents[idAt(place)]);
  }
  parts = ranks.Concatenate(std::move(parts));
  std::vector<Extent> joined(parts.size());
  for (std::size_t place = 0; place < parts.size(); ++place) {
    joined[bridges.Roots[place]].Add(parts[place]);
  }

  // A joined cluster is numbered through the fragment that has its first point.
  std::vector<bool> isHeld(localCount, true);
  for (std::size_t place = firstOwn; place < endOwn; ++place) {
    extents[idAt(place)] = joined[bridges.Roots[place]];
    isHeld[idAt(place)] = parts[place].First == joined[bridges.Roots[place]].First;
  }
  std::vector<std::size_t> held =
      Select(localCount, [&](std::size_t id) { return isHeld[id] && extents[id].Size > 0; });
  tbb::parallel_sort(held, [&](std::size_t a, std::size_t b) { return extents[a] < extents[b]; });
  std::vector<Extent> ranking(held.size());
  ForEach(held.size(), [&](std::size_t index) { ranking[index] = extents[held[index]]; });
  const Numbers numbers(ranks, ranking);
  std::vector<int> newIds(localCount, 0);
  ForEach(held.size(), [&](std::size_t index) { newIds[held[index]] = numbers.OfOwn[index]; });

  std::vector<std::uint64_t> idsOfRoots(parts.size());
  for (std::size_t place = firstOwn; place < endOwn; ++place) {
    idsOfRoots[bridges.Roots[place]] += newIds[idAt(place)];
  }
  idsOfRoots = ranks.SumEach(idsOfRoots);
  for (std::size_t place = firstOwn; place < endOwn; ++place) {
    newIds[idAt(place)] = static_cast<int>(idsOfRoots[bridges.Roots[place]]);
  }

  ForPoints(blocks, false, [&](std::size_t part, std::size_t index) {
    if (int& id = ids.Parts[part][index]; id >= 0) {
      sizes.Parts[part][index] = static_cast<int>(extents[id].Size);
      id = newIds[id];
    }
  });
  return numbers.Total;
}

} // namespace vtkOctant
