#include "particles/SimulationBox.h"

#include "output/Arrays.h"

namespace vtkOctant {

SimulationBox SimulationBox::FromBounds(const octant::Vec3d& lower, const octant::Vec3d& upper,
                                        const octant::Vec3d& tilts) {
  const auto [xy, xz, yz] = tilts;
  const auto [leastX, mostX] = std::minmax({0.0, xy, xz, xy + xz});
  const auto [leastY, mostY] = std::minmax({0.0, yz});
  const octant::Vec3d origin = lower - octant::Vec3d{leastX, leastY, 0};
  const octant::Vec3d size = upper - octant::Vec3d{mostX, mostY, 0} - origin;
  return {origin, {{{size.x, 0, 0}, {xy, size.y, 0}, {xz, yz, size.z}}}};
}

bool SimulationBox::IsTilted() const {
  const auto& [a, b, c] = this->Edges;
  return a.y != 0 || a.z != 0 || b.x != 0 || b.z != 0 || c.x != 0 || c.y != 0;
}

void SimulationBox::AddTo(vtkFieldData* fields) const {
  const auto& [a, b, c] = this->Edges;
  const auto [x, y, z] = this->Origin;
  AddField(fields, "PeriodicBox", {x, x + a.x, y, y + b.y, z, z + c.z});
  AddField<int>(fields, "Periodic",
                {this->IsPeriodic[0], this->IsPeriodic[1], this->IsPeriodic[2]});
  if (this->IsTilted()) {
    AddField(fields, "BoxEdges", {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
  }
}

} // namespace vtkOctant
