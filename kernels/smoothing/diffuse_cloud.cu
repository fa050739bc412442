#include "smoothing/cloud_steps.h"
#include "smoothing/pull.h"
#include "smoothing/smooth.h"

namespace octant {
namespace {

/// As Pull, for four values.
struct Pulls {
  Quartet sums{0}, totals{0};

  OCTANT_INLINE void add(const Quartet& steps, const Quartet& weights) {
    sums = sums + (steps * weights).whereFinite(steps);
    totals = totals + weights.whereFinite(steps);
  }

  OCTANT_INLINE Quartet times(double part) const {
    return Quartet::of([&](int i) { return Pull<double, double>{sums[i], totals[i]}.times(part); });
  }
};

/// Up to three channels share their weights.
struct DiffusionStep {
  TilesView tiles;
  int width;
  Span<const Vec3d> before;
  Span<Vec3d> after;

  OCTANT_INLINE void operator()(Index number) const {
    const Tile tile(tiles, number);
    const VectorQuartet own = tile.read(before);
    Vec3<Pulls> pulls;
    tile.forEachMet(before, [&](const Vec3d& other, const Quartet& weights) {
      pulls.x.add(own.x - other.x, weights);
      if (width > 1) {
        pulls.y.add(own.y - other.y, weights);
        pulls.z.add(own.z - other.z, weights);
      }
    });
    tile.write(after, own - VectorQuartet{pulls.x.times(fullStrength), pulls.y.times(fullStrength),
                                          pulls.z.times(fullStrength)});
  }
};

/// Pushes a channel in at x, and the earlier ones on toward z.
void pushChannel(const PointTree& tree, const Source<double>& source, Span<Vec3d> values) {
  const Resident resident(tree.device(), source);
  const auto byId = resident.view();
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(), [=] OCTANT_HD(Index place) {
    values[place] = {byId[points[place].id], values[place].x, values[place].y};
  });
}

} // namespace

void diffuse(const PointTree& tree, int count, int iterations, const std::vector<Channel>& channels,
             const Progress& progress) {
  const std::size_t passCount = divideUp(channels.size(), 3);
  const double searched = CloudSteps::searchShare(passCount * iterations);
  CloudSteps steps(tree, count, portion(progress, 0, searched));
  for (std::size_t pass = 0; pass < passCount; ++pass) {
    const Channel* own = channels.data() + 3 * pass;
    const auto width = static_cast<int>(lesser<std::size_t>(channels.size() - 3 * pass, 3));
    tree.device().fillBytes(steps.values.span().data(), 0, steps.values.bytes());
    for (int axis = width - 1; axis >= 0; --axis) {
      pushChannel(tree, own[axis].values, steps.values.span());
    }
    steps.run(iterations, portionOf(portion(progress, searched, 1), pass, passCount),
              [&](int /*step*/, Span<const Vec3d> before, Span<Vec3d> after) {
                return DiffusionStep{steps.tiles.view(), width, before, after};
              });
    const auto values = steps.values.view();
    for (int axis = 0; axis < width; ++axis) {
      const auto valueAt = [=] OCTANT_HD(Index place) { return values[place][axis]; };
      download(scatterToIds<double>(tree, valueAt), own[axis].result);
    }
  }
}

} // namespace octant
