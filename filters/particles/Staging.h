// The arrays that a frame's rows are read into, by slot.
#pragma once

#include <vtkStringArray.h>

#include "particles/Columns.h"
#include "support/Memory.h"
#include "tables/Bulk.h"

namespace vtkOctant {

using Numbers = ArrayPointer<double>;

vtkSmartPointer<vtkStringArray> NewTexts(const char* name, std::size_t count);

class Staging {
public:
  /// Throws if the finished cloud would not fit in memory.
  Staging(const ParticleColumns& columns, std::size_t slotCount);

  Numbers NumbersOf(std::size_t array) const {
    return vtkAOSDataArrayTemplate<double>::FastDownCast(this->Arrays[array]);
  }

  Numbers Points;
  /// As ParticleColumns::Arrays.
  std::vector<vtkSmartPointer<vtkAbstractArray>> Arrays;
  Targets Aims;

private:
  void AimAt(const Numbers& array, const std::vector<std::size_t>& places,
             const ParticleColumns& columns, bool isRequired);
};

} // namespace vtkOctant
