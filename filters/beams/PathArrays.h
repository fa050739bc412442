// The point arrays that path lengths and radiographs have in common.
#pragma once

#include "output/Catalog.h"
#include "rays/path_length.h"

namespace vtkOctant {

/// The optional ones.
struct PathArrayChoice {
  bool ByMaterial;
  bool ByBand;
};

/// Adds PathLength, and Transmission if there are bands; on request also PathLength_<material> and
/// Transmission_<band>. They replace those of an earlier run. Throws, starting its remedy with
/// `fewerRays`, if they would not fit in memory.
octant::PathResults AddPathArrays(vtkDataObject* output, const Catalog& materials,
                                  std::size_t bandCount, PathArrayChoice choice,
                                  const std::string& fewerRays);

} // namespace vtkOctant
