#include "mesh/classify.h"

#include "execution/launch.h"
#include "mesh/winding.h"
#include "octree/query_order.h"

namespace octant {
namespace {

template <bool HasCaps>
void classify(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
              PointSpan points, const Classes<Span>& results) {
  // A GPU's threads run in step only if their points are close; a CPU gains less than a sort costs.
  const bool sorts = device.backend() == Backend::Cuda && points.size() >= 1U << 16;
  const Buffer<Index> orderBuffer = sorts ? sortRoughlyAlongCurve(device, points) : Buffer<Index>();
  const auto order = orderBuffer.view();
  forEachLong<20>(device, points.size(), [=] OCTANT_HD(Index turn) {
    tuned([&] {
      const Index id = sorts ? order[turn] : turn;
      const Vec3d point = points[id];
      const Whereabouts found = isUsable(point)
                                    ? WindingProbe<HasCaps>(tree, solids, point).locate()
                                    : Whereabouts{noIndex, noIndex};
      results.body[id] = static_cast<std::int32_t>(found.owner);
      if (!results.bodyCount.empty()) {
        results.bodyCount[id] = static_cast<std::int32_t>(found.bodyCount);
      }
    });
  });
  forEachLong(device, results.windingNumber.size(), [=] OCTANT_HD(Index turn) {
    tuned([&] {
      const Index id = sorts ? order[turn] : turn;
      const Vec3d point = points[id];
      results.windingNumber[id] =
          isUsable(point) ? WindingProbe<HasCaps>(tree, solids, point).windingNumber() : notANumber;
    });
  });
}

} // namespace

void classifyPoints(const TriangleTree& tree, const Solids& solids, PointSpan points,
                    const Classes<Span>& results) {
  const SolidsView view = solids.view(tree);
  (view.hasCaps() ? classify<true> : classify<false>)(tree.device(), tree.view(), view, points,
                                                      results);
}

void classifyPoints(const TriangleTree& tree, const Solids& solids, const PointSource& points,
                    const Classes<Sink>& results, const Progress& progress) {
  Batches batches(tree.device(), sizeOf(points), Batches::usualSize(tree.device()));
  const auto batchPoints = streamPoints(batches, points);
  const Classes<BatchView> views{batches.output(results.body), batches.output(results.bodyCount),
                                 batches.output(results.windingNumber)};
  batches.run(progress, [&](const Batch& /*batch*/) {
    classifyPoints(tree, solids, batchPoints(),
                   {views.body(), views.bodyCount(), views.windingNumber()});
  });
}

} // namespace octant
