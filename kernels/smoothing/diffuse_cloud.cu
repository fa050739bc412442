#include "smoothing/cloud_steps.h"
#include "smoothing/pull.h"
#include "smoothing/smooth.h"

namespace octant {
namespace {

/// Three channels share a search.
struct DiffusionStep {
  struct Tally {
    Vec3d own;
    Taper taper;
    Vec3<Pull<double, double>> pulls;
  };

  Span<const Vec3d> before;
  Span<Vec3d> after;

  OCTANT_INLINE Tally start(Index place, double radius) const {
    return {before[place], Taper(radius), {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index place, Link run, double squaredDistance) const {
    const Vec3d step = before[run.first] - tally.own;
    const double weight = run.first != place ? tally.taper(squaredDistance) : 0;
    tally.pulls.x.add(step.x, weight);
    tally.pulls.y.add(step.y, weight);
    tally.pulls.z.add(step.z, weight);
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double /*radius*/) const {
    const Vec3d pull{tally.pulls.x.times(fullStrength), tally.pulls.y.times(fullStrength),
                     tally.pulls.z.times(fullStrength)};
    after[place] = tally.own + pull;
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
  CloudSteps steps(tree, count);
  for (std::size_t pass = 0; pass < passCount; ++pass) {
    const Channel* own = channels.data() + 3 * pass;
    const auto width = static_cast<int>(lesser<std::size_t>(channels.size() - 3 * pass, 3));
    tree.device().fillBytes(steps.values.span().data(), 0, steps.values.bytes());
    for (int axis = width - 1; axis >= 0; --axis) {
      pushChannel(tree, own[axis].values, steps.values.span());
    }
    steps.run(iterations, portionOf(progress, pass, passCount),
              [](int /*step*/, Span<const Vec3d> before, Span<Vec3d> after) {
                return DiffusionStep{before, after};
              });
    const auto values = steps.values.view();
    for (int axis = 0; axis < width; ++axis) {
      const auto valueAt = [=] OCTANT_HD(Index place) { return values[place][axis]; };
      download(scatterToIds<double>(tree, valueAt), own[axis].result);
    }
  }
}

} // namespace octant
