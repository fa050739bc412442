// The arrays that tell which body and material each point is in.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "output/Catalog.h"

namespace vtkOctant {

/// Adds the point arrays Body and Material, and the fields that list their ids and names. The
/// sink takes the kernels' bodies, and fills both.
octant::Sink<std::int32_t> AddBodyArrays(const Catalog& bodies, const Catalog& materials,
                                         PointArrays& arrays, vtkFieldData* fields);

/// Counts the points in each body while the results stream by. Ghost points do not count.
class Census {
public:
  Census(const Blocks& points, const Catalog& bodies);

  /// Takes the kernels' bodies. It writes to this object.
  octant::Sink<std::int32_t> GetSink();

  /// By the catalog's place, over all ranks.
  std::vector<vtkIdType> GetPointsPerBody() const;

private:
  const Blocks& Points;
  const Catalog& Bodies;
  /// By part.
  std::vector<GhostFlags> Ghosts;
  /// Those outside, and then those in each of the kernels' bodies.
  tbb::enumerable_thread_specific<std::vector<vtkIdType>> Counts;
};

} // namespace vtkOctant
