#include "points/normals.h"

#include "execution/launch.h"
#include "points/normals/orientation.h"

namespace octant {
namespace {

/// The share of the progress that fitting gets where the orientation searches again.
constexpr double fitted = 0.4;

void turnToAim(const PointTree& tree, const Orientation& orientation, Span<PlaneFit> planes) {
  const auto points = tree.view().points;
  const Vec3d aim = orientation.aim;
  const bool isPosition = orientation.kind == Orientation::Kind::Viewpoint;
  forEach(tree.device(), planes.size(), [=] OCTANT_HD(Index place) {
    planes[place].turnAlong(isPosition ? aim - points[place].position : aim);
  });
}

Buffer<PlaneFit> orientedPlanes(const PointTree& tree, const NeighborSearch& search,
                                const Orientation& orientation, const Progress& progress) {
  const bool isConsistent = orientation.kind == Orientation::Kind::Consistent;
  PlaneFits fits = fitPlanes(tree, search, portion(progress, 0, isConsistent ? fitted : 1));
  if (isConsistent) {
    orientConsistently(tree, search, fits, portion(progress, fitted, 1));
  } else if (orientation.kind != Orientation::Kind::None) {
    turnToAim(tree, orientation, fits.planes.span());
  }
  return std::move(fits.planes);
}

/// Element i of the results is that of the point at `places[i]`.
void writeResults(Device& device, Span<const PlaneFit> planes, Span<const Index> places,
                  const NormalResults<Span>& results) {
  forEach(device, places.size(), [=] OCTANT_HD(Index i) {
    const double none = notANumber;
    const PlaneFit plane =
        places[i] != noIndex ? planes[places[i]] : PlaneFit{{none, none, none}, none, none, none};
    if (!results.normals.empty()) {
      results.normals[i] = plane.normal;
    }
    if (!results.curvature.empty()) {
      results.curvature[i] = plane.thickness / (1 + plane.width + plane.thickness);
    }
    if (!results.planarity.empty()) {
      results.planarity[i] = plane.width - plane.thickness;
    }
    if (!results.linearity.empty()) {
      results.linearity[i] = 1 - plane.width;
    }
  });
}

} // namespace

void estimateNormals(const PointTree& tree, const NeighborSearch& search,
                     const Orientation& orientation, const NormalResults<Span>& results,
                     const Progress& progress) {
  const Buffer<PlaneFit> planes = orientedPlanes(tree, search, orientation, progress);
  const Buffer<Index> places = tree.placesById();
  writeResults(tree.device(), planes.view(), places.view(), results);
}

void estimateNormals(const PointTree& tree, const NeighborSearch& search,
                     const Orientation& orientation, const NormalResults<Sink>& results,
                     const Progress& progress) {
  constexpr double searched = 0.9;
  Device& device = tree.device();
  const Buffer<PlaneFit> planes =
      orientedPlanes(tree, search, orientation, portion(progress, 0, searched));
  const Buffer<Index> places = tree.placesById();

  Batches batches(device, tree.inputSize(), Batches::usualSize(device));
  const NormalResults<BatchView> views{
      batches.output(results.normals), batches.output(results.curvature),
      batches.output(results.planarity), batches.output(results.linearity)};
  batches.run(portion(progress, searched, 1), [&](const Batch& batch) {
    writeResults(device, planes.view(), places.view().slice(batch.first, batch.count),
                 {views.normals(), views.curvature(), views.planarity(), views.linearity()});
  });
}

} // namespace octant
