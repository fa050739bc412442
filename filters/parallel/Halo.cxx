#include "parallel/Halo.h"

#include <tbb/parallel_sort.h>

#include "geometry/box.h"
#include "input/Ghosts.h"
#include "input/Points.h"
#include "points/outliers/copies.h"
#include "support/Parallel.h"
#include "support/Text.h"

namespace vtkOctant {
namespace {

using octant::Ball;
using octant::Box;
using octant::Index;
using octant::Patch;
using octant::Vec3d;

constexpr std::size_t BatchSize = std::size_t{1} << 18;

/// A search widens its radius by at most this, for the rounding of the input.
constexpr double Allowance = 1.001;

Patch PatchAround(const Box& box) {
  const Vec3d center = box.center();
  return {center, greaterEach(box.high - center, center - box.low), 0};
}

/// Where the other ranks' points lie.
class Covers {
public:
  Covers(const Ranks& ranks, const octant::PointTree& tree, const Reach& reach)
      : Patches(ranks.GatherLists(coverOf(tree))), Space(reach.Period), Count(reach.Count) {
    this->Patches[ranks.Own()].clear();
    for (const std::vector<Patch>& cover : this->Patches) {
      Box box = Box::none();
      for (const Patch& patch : cover) {
        box = box.with({patch.center - patch.half, patch.center + patch.half});
      }
      this->Bounds.push_back(PatchAround(box));
    }
  }

  /// Calls `visit(index, rank)` for each of so many balls and each rank that it may reach. A patch
  /// with enough points cuts the ball down first.
  template <class Visit>
  void Route(Ball* balls, std::size_t count, Visit visit) const {
    const std::vector<int> nearby = this->RanksNear(balls, count);
    for (std::size_t index = 0; index < count; ++index) {
      Ball& ball = balls[index];
      const auto reaches = [&](const Patch& patch) {
        return ball.reaches(this->Space, patch.center, patch.half);
      };
      for (const int rank : nearby) {
        if (this->Count > 0 && reaches(this->Bounds[rank])) {
          this->Shrink(ball, this->Patches[rank]);
        }
      }
      for (const int rank : nearby) {
        const std::vector<Patch>& cover = this->Patches[rank];
        if (reaches(this->Bounds[rank]) && std::any_of(cover.begin(), cover.end(), reaches)) {
          visit(index, rank);
        }
      }
    }
  }

private:
  std::vector<int> RanksNear(const Ball* balls, std::size_t count) const {
    Box centers = Box::none();
    double radius = 0;
    std::for_each(balls, balls + count, [&](const Ball& ball) {
      centers = centers.with(ball.center);
      radius = std::max(radius, ball.radius);
    });
    const Patch around = PatchAround(centers);
    std::vector<int> ranks;
    for (std::size_t rank = 0; rank < this->Bounds.size(); ++rank) {
      const Patch& bounds = this->Bounds[rank];
      if (!this->Patches[rank].empty() &&
          Ball{around.center, radius}.reaches(this->Space, bounds.center,
                                              (bounds.half + around.half) * (1 + 1e-9))) {
        ranks.push_back(static_cast<int>(rank));
      }
    }
    return ranks;
  }

  void Shrink(Ball& ball, const std::vector<Patch>& cover) const {
    for (const Patch& patch : cover) {
      if (patch.count >= this->Count) {
        ball.radius =
            std::min(ball.radius, ball.radiusToHold(this->Space, patch.center, patch.half));
      }
    }
  }

  ByRank<Patch> Patches;
  std::vector<Patch> Bounds;
  octant::Metric Space;
  Index Count;
};

/// One step outward: balls are offered batch by batch, and then sent.
class Step {
public:
  /// `counted` is `tree`, or that without its copies.
  Step(const Ranks& ranks, const octant::PointTree& tree, const octant::PointTree& counted,
       const Covers& covers, const Reach& reach)
      : Group(ranks), Tree(tree), Counted(counted), Others(covers), Asked(reach) {}

  void ShrinkRoughly(std::vector<Ball>& balls) const {
    if (this->Asked.Count > 0 && !balls.empty()) {
      shrinkRoughly(this->Counted, this->Asked.Count, balls);
    }
  }

  /// Keeps the balls that may leave this rank. `ids` are those of their probes, or empty.
  void Offer(std::vector<Ball> balls, const std::vector<std::size_t>& ids) {
    std::vector<std::uint32_t> destinations(balls.size());
    ForEachChunk(balls.size(), [&](std::size_t first, std::size_t count) {
      this->Others.Route(balls.data() + first, count,
                         [&](std::size_t index, int /*rank*/) { ++destinations[first + index]; });
    });
    for (std::size_t index = 0; index < balls.size(); ++index) {
      if (destinations[index] > 0) {
        this->Traffic += destinations[index];
        this->Outward.push_back(balls[index]);
        this->Probes.push_back(ids.empty() ? 0 : ids[index]);
      }
    }
  }

  /// About how many balls Send would send.
  std::size_t GetTraffic() const { return this->Traffic; }

  /// Adds to `lent` the ids of the points that the other ranks' balls catch. If `isMutual`, also
  /// those of the probes whose balls catch any.
  void Send(bool isMutual, ByRank<std::size_t>& lent) {
    const int count = this->Asked.Count;
    if (count > 0 && this->Counted.size() >= static_cast<Index>(count)) {
      this->Shrink(this->Outward);
    }
    ByRank<Ball> balls(lent.size());
    ByRank<std::size_t> probes(lent.size());
    for (std::size_t first = 0; first < this->Outward.size(); first += ChunkSize) {
      this->Others.Route(this->Outward.data() + first,
                         std::min(ChunkSize, this->Outward.size() - first),
                         [&](std::size_t index, int rank) {
                           balls[rank].push_back(this->Outward[first + index]);
                           probes[rank].push_back(this->Probes[first + index]);
                         });
    }

    balls = this->Group.Exchange(std::move(balls));
    ByRank<Index> catching(lent.size());
    for (std::size_t rank = 0; rank < lent.size(); ++rank) {
      if (count > 0) {
        this->Shrink(balls[rank]);
      }
      octant::Catch caught = pointsWithin(this->Tree, this->Asked.Period, balls[rank], count);
      lent[rank].insert(lent[rank].end(), caught.ids.begin(), caught.ids.end());
      catching[rank] = std::move(caught.balls);
    }
    if (isMutual) {
      catching = this->Group.Exchange(std::move(catching));
      for (std::size_t rank = 0; rank < lent.size(); ++rank) {
        for (const Index ball : catching[rank]) {
          lent[rank].push_back(probes[rank][ball]);
        }
      }
    }
    std::for_each(lent.begin(), lent.end(), SortUnique<std::size_t>);
  }

private:
  void Shrink(std::vector<Ball>& balls) const {
    if (!balls.empty()) {
      shrinkToNearest(this->Counted, this->Asked.Period, this->Asked.Count, balls);
    }
  }

  const Ranks& Group;
  const octant::PointTree &Tree, &Counted;
  const Covers& Others;
  const Reach& Asked;
  std::vector<Ball> Outward;
  std::vector<std::size_t> Probes;
  std::size_t Traffic = 0;
};

/// The probes of this rank's own, as balls.
struct Probes {
  /// Adds those of a run of Points, which have these radii.
  void Add(const Ranges::Piece& piece, std::size_t firstId, const double* radii,
           std::vector<Ball>& balls, std::vector<std::size_t>& ids) const {
    const Block& block = this->Points.Parts[piece.Part];
    const GhostFlags ghosts = this->AreSearched ? GhostPointsOf(block.Data) : GhostFlags();
    std::vector<Vec3d> centers(block.IsBorrowed() ? 0 : piece.Count);
    PointReader(block.Data).Read(piece.InPart, centers.size(), centers.data());
    for (std::size_t index = 0; index < centers.size(); ++index) {
      const double radius = this->Bounds.empty()
                                ? radii[index]
                                : std::fmin(radii[index], this->Bounds[firstId + index]);
      const bool searches = radius > 0 && !ghosts[piece.InPart + index];
      if (isUsable(centers[index])) {
        balls.push_back({centers[index], searches ? Allowance * radius : 0});
        ids.push_back(firstId + index);
      }
    }
  }

  void OfferTo(Step& step, const Reach& reach) const {
    const std::size_t total = this->Points.Points.Total();
    for (std::size_t first = 0; first < total; first += BatchSize) {
      const std::size_t count = std::min(BatchSize, total - first);
      std::vector<double> radii(count, reach.Radius);
      if (reach.Radii.size > 0) {
        reach.Radii.read(first, count, radii.data());
      }
      std::vector<Ball> balls;
      std::vector<std::size_t> ids;
      balls.reserve(count);
      ids.reserve(count);
      this->Points.Points.Split(first, count, [&](const Ranges::Piece& piece) {
        this->Add(piece, first + piece.InRun, radii.data() + piece.InRun, balls, ids);
      });
      if (this->Bounds.empty()) {
        step.ShrinkRoughly(balls);
      }
      step.Offer(std::move(balls), ids);
    }
  }

  const Blocks& Points;
  bool AreSearched;
  /// Empty, or a rough radius for each.
  std::vector<double> Bounds;
};

/// The positions of the points that this rank has borrowed so far, sorted.
std::vector<Vec3d> ExchangePositions(const Blocks& searched, const ByRank<std::size_t>& lent) {
  const JoinedReader points(searched);
  ByRank<Vec3d> positions;
  for (const std::vector<std::size_t>& ids : lent) {
    std::vector<Vec3d>& list = positions.emplace_back(ids.size());
    ForEach(ids.size(), [&](std::size_t index) { list[index] = points[ids[index]]; });
  }
  std::vector<Vec3d> borrowed;
  for (const std::vector<Vec3d>& list : searched.Holders.Exchange(std::move(positions))) {
    borrowed.insert(borrowed.end(), list.begin(), list.end());
  }
  tbb::parallel_sort(borrowed, [](Vec3d a, Vec3d b) { return precedes(a, b); });
  return borrowed;
}

} // namespace

bool Halo::IsInner(Vec3d position) const {
  return this->IsEverything || std::binary_search(this->Inner.begin(), this->Inner.end(), position,
                                                  [](Vec3d a, Vec3d b) { return precedes(a, b); });
}

Halo FindHalo(const Blocks& probes, const Blocks& searched, const octant::PointTree& tree,
              const Reach& reach) {
  const Ranks& ranks = searched.Holders;
  std::optional<octant::PointTree> originals;
  if (reach.CountsCopiesOnce && tree.size() > 0) {
    if (const octant::PointCopies copies(tree); copies.exist()) {
      originals = copies.originals();
    }
  }
  const octant::PointTree& counted = originals ? *originals : tree;
  const Covers covers(ranks, counted, reach);

  Halo halo;
  halo.Lent.resize(ranks.Count());
  Step first(ranks, tree, counted, covers, reach);
  const bool areSearched = &probes == &searched;
  const bool hasBounds = areSearched && reach.Count > 0 && !originals;
  Probes{probes, areSearched, hasBounds ? roughRadii(tree, reach.Count) : std::vector<double>()}
      .OfferTo(first, reach);
  const std::size_t allPoints = ranks.Sum(tree.size());
  halo.IsEverything = 2 * ranks.Sum(first.GetTraffic()) > (ranks.Count() - 1) * allPoints;
  if (halo.IsEverything) {
    const std::vector<Index> all = pointsWithin(tree, {}, {{{0, 0, 0}, octant::infinity}}).ids;
    std::vector<std::size_t> ids(all.begin(), all.end());
    tbb::parallel_sort(ids);
    halo.Lent.assign(ranks.Count(), ids);
  } else {
    first.Send(reach.IsMutual, halo.Lent);
  }

  if (reach.GoesTwoSteps && !halo.IsEverything) {
    halo.Inner = ExchangePositions(searched, halo.Lent);
    std::vector<Ball> balls(halo.Inner.size());
    std::transform(halo.Inner.begin(), halo.Inner.end(), balls.begin(), [&](Vec3d center) {
      return Ball{center, Allowance * reach.Radius};
    });
    Step second(ranks, tree, counted, covers, reach);
    second.ShrinkRoughly(balls);
    second.Offer(std::move(balls), {});
    second.Send(false, halo.Lent);
  }
  for (std::vector<std::size_t>& ids : halo.Lent) {
    ForEach(ids.size(), [&](std::size_t index) { ids[index] = searched.OrderOf(ids[index]); });
  }
  return halo;
}

} // namespace vtkOctant
