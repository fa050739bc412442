// From staged arrays to a cloud's point arrays, in their final order and types.
#pragma once

#include "parallel/Ranks.h"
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

/// Simulations write their particles in whatever order they hold them. Sorting may move rows
/// between the ranks, which changes `staging` and `rows`.
RowOrder InOrderOfIds(const ParticleColumns& columns, Staging& staging, RowOrder& rows,
                      const Ranks& ranks);

/// Takes the arrays out of `staging`. Their types are the same on all ranks.
void AddArrays(const ParticleColumns& columns, Staging& staging, const RowOrder& rows,
               const Arranger& points, const Ranks& ranks, vtkPointData* arrays);

/// The array Scan, from the parts that were read.
void AddScans(const BulkReader& reader, const RowOrder& order, vtkPointData* arrays);

} // namespace vtkOctant
