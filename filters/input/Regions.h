// The regions of a volume: its cells of equal labels, each with a closed skin of its own.
#pragma once

#include <array>
#include <cstdint>

#include "input/Blocks.h"

namespace vtkOctant {

/// The cell arrays that hold the labels. An empty name divides nothing.
struct RegionArrays {
  bool Divide() const { return !this->Body.empty() || !this->Material.empty(); }

  std::string Body, Material;
};

/// The bits of a cell's labels, so that NaN equals itself.
using Region = std::array<std::uint64_t, 2>;

/// The region of each cell of one data set. It refers to the data set's arrays.
class Regions {
public:
  Regions() = default;
  Regions(vtkDataSet* data, const RegionArrays& arrays);

  Region operator[](vtkIdType cell) const;
  bool Differ(vtkIdType one, vtkIdType other) const {
    return this->Exist && (*this)[one] != (*this)[other];
  }

private:
  std::array<vtkDataArray*, 2> Labels{};
  bool Exist = false;
};

/// Whether a cell array labels all blocks that have faces, and any of them may be a volume.
bool LabelsVolumes(const Blocks& mesh, const std::string& array);

/// Whether its values differ among the volume cells of one data set, its partitions taken together.
bool VariesWithinVolume(const Blocks& mesh, const std::string& array);

} // namespace vtkOctant
