#pragma once

#include <array>

#include "geometry/vec3.h"

class vtkFieldData;

namespace vtkOctant {

/// The parallelepiped that a simulation runs in.
struct SimulationBox {
  /// From LAMMPS's bounds around a box, and the box's tilts xy, xz and yz.
  static SimulationBox FromBounds(const octant::Vec3d& lower, const octant::Vec3d& upper,
                                  const octant::Vec3d& tilts);

  bool IsTilted() const;

  /// The point at these fractions of the edges.
  octant::Vec3d At(const octant::Vec3d& fractions) const {
    return this->Origin + this->Edges[0] * fractions.x + this->Edges[1] * fractions.y +
           this->Edges[2] * fractions.z;
  }

  /// As the arrays that input/Period.h describes.
  void AddTo(vtkFieldData* fields) const;

  octant::Vec3d Origin{};
  std::array<octant::Vec3d, 3> Edges{};
  std::array<bool, 3> IsPeriodic{};
};

} // namespace vtkOctant
