// From staged arrays to a cloud's point arrays, in their final order and types.
#pragma once

#include "particles/RowOrder.h"
#include "particles/Staging.h"

class vtkPointData;

namespace vtkOctant {

/// Puts arrays in order by way of one spare, since a copy costs less than fresh pages do.
class Arranger {
public:
  explicit Arranger(RowOrder order);

  void Arrange(const Numbers& array) const;

  RowOrder Order;

private:
  Numbers Spare;
};

/// Simulations write their particles in whatever order they hold them.
RowOrder InOrderOfIds(const ParticleColumns& columns, const Staging& staging, const RowOrder& rows);

/// Takes the arrays out of `staging`.
void AddArrays(const ParticleColumns& columns, Staging& staging, const RowOrder& rows,
               const Arranger& points, vtkPointData* arrays);

/// The array Scan, from the slots of each scan.
void AddScans(const Ranges& slots, const RowOrder& order, vtkPointData* arrays);

} // namespace vtkOctant
