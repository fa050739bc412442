#include "trees/Fingerprint.h"

#include <vtkCellData.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <xxhash.h>

#include "input/Points.h"
#include "input/Values.h"
#include "support/Compatibility.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

constexpr std::size_t ValuesPerHash = std::size_t{1} << 16;

Fingerprint::Hash HashValues(vtkDataArray* array, std::size_t first, std::size_t count) {
  if (IsPlain(array)) {
    return HashBytes(array->GetVoidPointer(static_cast<vtkIdType>(first)),
                     count * array->GetDataTypeSize());
  }
  std::vector<double> values(count);
  ReadValues(array, first, count, values.data());
  return HashBytes(values.data(), count * sizeof(double));
}

} // namespace

Fingerprint::Hash HashBytes(const void* bytes, std::size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return {hash.low64, hash.high64};
}

void Fingerprint::AddNumber(std::uint64_t number) {
  this->Content.reset();
  this->Identity.push_back(number);
  this->Numbers.push_back(number);
}

template <class T>
void Fingerprint::AddNumbers(const T* values, int count) {
  std::for_each(values, values + count,
                [this](double value) { this->AddNumber(octant::bitCast<std::uint64_t>(value)); });
}

void Fingerprint::AddObject(vtkObject* object) {
  // Times are never repeated, so a new object at a freed address does not match.
  this->Identity.push_back(reinterpret_cast<std::uintptr_t>(object));
  this->Identity.push_back(object->GetMTime());
}

void Fingerprint::AddArray(vtkDataArray* array) {
  this->AddNumber(array != nullptr ? array->GetDataType() : VTK_VOID);
  if (array != nullptr) {
    this->AddNumber(array->GetNumberOfValues());
    this->AddObject(array);
    this->Arrays.push_back(array);
    this->Origins.push_back(array);
  }
}

void Fingerprint::AddCellList(vtkCellArray* cells) {
  if (cells != nullptr && cells->GetNumberOfCells() > 0) {
    this->AddObject(cells);
    this->AddArray(cells->GetOffsetsArray());
    this->AddArray(cells->GetConnectivityArray());
  } else {
    this->AddArray(nullptr);
  }
}

void Fingerprint::AddPoints(const Blocks& blocks) {
  this->AddRevision(blocks);
  this->AddNumber(blocks.Parts.size());
  for (const Block& block : blocks.Parts) {
    this->AddArray(block.Data->GetPointGhostArray());
    if (auto* image = vtkImageData::SafeDownCast(block.Data)) {
      this->AddNumbers(image->GetExtent(), 6);
      this->AddNumbers(image->GetIndexToPhysicalMatrix()->GetData(), 12);
    } else if (auto* grid = vtkRectilinearGrid::SafeDownCast(block.Data)) {
      this->AddNumbers(grid->GetExtent(), 6);
      this->AddArray(grid->GetXCoordinates());
      this->AddArray(grid->GetYCoordinates());
      this->AddArray(grid->GetZCoordinates());
    } else if (vtkPointSet::SafeDownCast(block.Data) != nullptr) {
      this->AddArray(PointReader(block.Data).GetCoordinates());
    } else {
      // What cannot be hashed matches only itself.
      this->AddNumber(block.Data->GetMTime());
    }
  }
}

void Fingerprint::AddCells(const Blocks& blocks) {
  for (const Block& block : blocks.Parts) {
    this->AddNumber(block.Data->GetDataObjectType());
    this->AddNumber(block.FirstPartition);
    this->AddNumber(block.Refines ? 1 : 0);
    this->AddArray(block.Data->GetCellGhostArray());
    if (auto* mesh = vtkPolyData::SafeDownCast(block.Data)) {
      this->AddNumber(mesh->GetNumberOfVerts() + mesh->GetNumberOfLines());
      this->AddCellList(mesh->GetPolys());
      this->AddCellList(mesh->GetStrips());
    } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(block.Data)) {
      this->AddCellList(grid->GetCells());
      this->AddArray(CellTypesOf(grid));
      for (vtkDataArray* faces : FaceArraysOf(grid)) {
        this->AddArray(faces);
      }
      this->AddArray(grid->GetCellData()->GetHigherOrderDegrees());
      this->AddArray(grid->GetPointData()->GetRationalWeights());
    } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(block.Data)) {
      this->AddNumbers(curvilinear->GetExtent(), 6);
    } else if (auto* hexahedra = vtkExplicitStructuredGrid::SafeDownCast(block.Data)) {
      this->AddNumbers(hexahedra->GetExtent(), 6);
      this->AddCellList(hexahedra->GetCells());
    } else if (block.Data->GetExtentType() != VTK_3D_EXTENT) {
      this->AddNumber(block.Data->GetMTime());
    }
  }
}

void Fingerprint::AddLines(const Blocks& blocks) {
  for (const Block& block : blocks.Parts) {
    if (auto* mesh = vtkPolyData::SafeDownCast(block.Data)) {
      this->AddCellList(mesh->GetLines());
    }
  }
}

void Fingerprint::AddLabels(const Blocks& blocks, const std::string& array) {
  for (const Block& block : blocks.Parts) {
    this->AddArray(array.empty() ? nullptr : FindScalars(block.Data, vtkDataObject::CELL, array));
  }
}

void Fingerprint::AddOrigin(const Blocks& mesh) {
  Fingerprint geometry;
  geometry.AddPoints(mesh);
  geometry.AddCells(mesh);
  this->Origins.insert(this->Origins.end(), geometry.Origins.begin(), geometry.Origins.end());
}

Fingerprint::Hash Fingerprint::HashContent() const {
  if (this->Content) {
    return *this->Content;
  }
  Ranges slices;
  for (vtkDataArray* array : this->Arrays) {
    slices.Append(octant::divideUp(array->GetNumberOfValues(), ValuesPerHash));
  }
  std::vector<Hash> hashes(slices.Total() + 1);
  tbb::parallel_for(std::size_t{0}, slices.Total(), [&](std::size_t slice) {
    const std::size_t part = slices.PartOf(slice);
    const std::size_t first = (slice - slices.Start(part)) * ValuesPerHash;
    const std::size_t left = this->Arrays[part]->GetNumberOfValues() - first;
    hashes[slice] = HashValues(this->Arrays[part], first, std::min(ValuesPerHash, left));
  });
  hashes.back() = HashBytes(this->Numbers.data(), this->Numbers.size() * sizeof(std::uint64_t));
  return this->Content.emplace(HashBytes(hashes.data(), hashes.size() * sizeof(Hash)));
}

} // namespace vtkOctant
