// Places along the curve that one tree over all ranks' points would have, without building it.
//
// Lengths are chosen from samples along that curve, so this is what makes them the serial ones. It
// follows kernels/octree/curve_order.h: a run of more than a leaf of equal keys is keyed again
// within its own bounds, and any other keeps the order of the points.
#pragma once

#include "parallel/Repeats.h"

namespace vtkOctant {

struct FoundOnCurve {
  /// Among the places asked for, and among the sites.
  std::size_t Place, Site;
};

/// Those of the places that this rank's sites are at. All sites shape the curve, but only those for
/// which `counts` holds take a place on it. The places ascend.
std::vector<FoundOnCurve> FindOnCurve(const Ranks& ranks, const std::vector<Site>& sites,
                                      const std::function<bool(std::size_t site)>& counts,
                                      const std::vector<std::size_t>& places);

} // namespace vtkOctant
