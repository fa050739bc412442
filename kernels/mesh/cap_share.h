// What the caps over a body's holes add to its winding number. It is small except near a hole, so
// far caps are taken in clusters, with a bounded error.
#pragma once

#include "mesh/box_walk.h"
#include "mesh/solids.h"

namespace octant {

/// The most that the caps in a node can add to a winding number: their area over 4 pi d^2.
OCTANT_INLINE float largestShare(const CapsView& caps, const BoxSighting& box) {
  const float sphere = static_cast<float>(4 * pi) * rough::squaredGap(box.point, box.halfWidth);
  return caps.clusters[box.node].area * rough::reciprocal(sphere);
}

template <class T>
struct ShareEstimate {
  T value, error;
};

/// What one body's caps in a node add to its winding number. From afar they act as a dipole, whose
/// field changes by at most 2 / d of its largest value per unit of length.
OCTANT_INLINE ShareEstimate<float> estimateShare(const CapsView& caps, const BoxSighting& box,
                                                 Index body) {
  const CapCluster cluster = caps.clusters[box.node];
  if (cluster.body != body || body == noIndex) {
    return {0, cluster.body == noIndex || body == noIndex ? largestShare(caps, box) : 0};
  }
  const float spread =
      2 * rough::sqrt(rough::squaredLength(box.halfWidth) *
                      rough::reciprocal(rough::squaredGap(box.point, box.halfWidth)));
  const float perLength = rough::reciprocal(rough::sqrt(rough::squaredLength(box.point)));
  const float dipole = -dot(cluster.vectorArea * perLength, box.point * perLength) * perLength *
                       static_cast<float>(0.25 / pi);
  const bool isFar = spread < 1 && std::fabs(dipole) < floatInfinity;
  return {isFar ? dipole : 0, largestShare(caps, box) * (isFar ? spread + 1e-4F : 1)};
}

/// The share of the caps of `body`, or of all bodies for noIndex, at `point`. Clusters stand in for
/// their caps if that errs by at most `tolerance` each; the rest go through `shareOf(cap)`.
template <class ShareOf>
OCTANT_INLINE ShareEstimate<double> sumShares(const SolidsView& solids, Vec3d point, Index body,
                                              float tolerance, ShareOf shareOf) {
  ShareEstimate<double> sum{0, 0};
  BoxWalk(solids.caps.surface.boxes, point, 0)
      .run(
          [&](const BoxSighting& box) {
            const ShareEstimate<float> share = estimateShare(solids.caps, box, body);
            const bool willDo = share.error <= tolerance;
            sum.value += willDo ? share.value : 0;
            sum.error += willDo ? share.error : 0;
            return !willDo;
          },
          [&](Index place) {
            const Facet cap = solids.caps.surface.facets[place];
            const Shell shell = solids.shells[cap.shell()];
            sum.value += body == noIndex || shell.body == body ? shell.facing * shareOf(cap) : 0;
          });
  return sum;
}

/// Two points are in the same bodies if their balls of this radius overlap. It is 0 near a hole,
/// where the winding number can pass 1/2 in mid-air.
OCTANT_INLINE double radiusOfSameSide(const SolidsView& solids, Vec3d point, double distance) {
  const Span<const float> gaps = solids.surface.margins;
  const double toSurface =
      distance - (gaps.empty() ? 0 : gaps[0] / solids.surface.boxes.space.scale);
  if (!solids.hasCaps()) {
    return toSurface;
  }
  const BoxTreeView& caps = solids.caps.surface.boxes;
  float share = 0;
  float toCaps = floatInfinity;
  BoxWalk(caps, point, 0)
      .run(
          [&](const BoxSighting& box) {
            const float most = largestShare(solids.caps, box);
            const float gap = rough::sqrt(rough::squaredGap(box.point, box.halfWidth));
            const bool isFar = most < 0x1p-4F;
            share += isFar ? most : 0;
            toCaps = isFar ? rough::min(gap, toCaps) : toCaps;
            return !isFar && share < 1;
          },
          [&](Index /*place*/) { share = 1; });
  return share < 0.49F ? lesser(toSurface, toCaps / caps.space.scale) : 0;
}

} // namespace octant
