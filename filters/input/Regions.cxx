#include "input/Regions.h"

#include <vtkPolyData.h>

#include "input/Ghosts.h"
#include "input/Triangles.h"
#include "input/Values.h"
#include "support/Compatibility.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

bool MayBeVolume(const Block& block) {
  return !block.Refines && block.Data->GetNumberOfCells() > 0 &&
         vtkPolyData::SafeDownCast(block.Data) == nullptr;
}

ValueRange RangeInVolume(vtkDataSet* data, vtkDataArray* labels) {
  const GhostFlags hidden = HiddenCellsOf(data);
  // GetCellType is thread safe only after a first call.
  data->GetCellType(0);
  return RangeOf(labels, [&](std::size_t cell) {
    return !hidden[cell] && DimensionOf(data->GetCellType(static_cast<vtkIdType>(cell))) == 3;
  });
}

} // namespace

Regions::Regions(vtkDataSet* data, const RegionArrays& arrays) : Exist(arrays.Divide()) {
  const auto find = [data](const std::string& name) {
    return name.empty() ? nullptr : FindScalars(data, vtkDataObject::CELL, name);
  };
  this->Labels = {find(arrays.Body), find(arrays.Material)};
}

Region Regions::operator[](vtkIdType cell) const {
  const auto bitsOf = [cell](vtkDataArray* labels) {
    // Adding zero turns -0 into +0.
    return labels != nullptr ? octant::bitCast<std::uint64_t>(labels->GetComponent(cell, 0) + 0.0)
                             : 0;
  };
  return {bitsOf(this->Labels[0]), bitsOf(this->Labels[1])};
}

bool LabelsVolumes(const Blocks& mesh, const std::string& array) {
  const auto isLabelled = [&](const Block& block) {
    return block.Refines || FindScalars(block.Data, vtkDataObject::CELL, array) != nullptr ||
           !HasFaces(Blocks(block.Data));
  };
  return IsChosen(array) && AnyHasCellArray(mesh, array) &&
         std::any_of(mesh.Parts.begin(), mesh.Parts.end(), MayBeVolume) &&
         std::all_of(mesh.Parts.begin(), mesh.Parts.end(), isLabelled);
}

bool VariesWithinVolume(const Blocks& mesh, const std::string& array) {
  std::vector<ValueRange> ranges(mesh.Parts.size());
  for (const Block& block : mesh.Parts) {
    vtkDataArray* labels = FindScalars(block.Data, vtkDataObject::CELL, array);
    if (labels != nullptr && MayBeVolume(block)) {
      ValueRange& range = ranges[block.FirstPartition];
      range = range.With(RangeInVolume(block.Data, labels));
      if (range.Low < range.High) {
        return true;
      }
    }
  }
  return false;
}

} // namespace vtkOctant
