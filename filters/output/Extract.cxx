#include "output/Extract.h"

#include <vtkPointData.h>

#include "input/JoinedArrays.h"
#include "input/Points.h"
#include "output/Cells.h"

namespace vtkOctant {
namespace {

using Chosen = std::vector<std::size_t>;

template <class T>
void WritePoints(const Blocks& blocks, const octant::Source<octant::Vec3<T>>& source,
                 const Chosen& chosen, vtkPolyData* output) {
  const auto coordinates = NewArray<T>("Points", chosen.size(), 3);
  auto* target = reinterpret_cast<octant::Vec3<T>*>(coordinates->GetPointer(0));
  std::vector<PointReader> readers;
  readers.reserve(blocks.Parts.size());
  for (const Block& block : blocks.Parts) {
    readers.emplace_back(block.Data);
  }
  ForEach(chosen.size(), [&](std::size_t index) {
    const std::size_t id = chosen[index];
    if (source.contiguous != nullptr) {
      target[index] = source.contiguous[id];
    } else {
      const std::size_t part = blocks.Points.PartOf(id);
      readers[part].Read(id - blocks.Points.Start(part), 1, target + index);
    }
  });
  const vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  output->SetPoints(points);
}

void WriteArray(const JoinedArray& source, const Chosen& chosen, vtkPointData* arrays) {
  const vtkSmartPointer<vtkAbstractArray> array = source.NewArray(chosen.size());
  ForEachChunk(chosen.size(), [&](std::size_t first, std::size_t count) {
    std::array<std::int32_t, ChunkSize> ids;
    std::copy_n(chosen.data() + first, count, ids.begin());
    source.Gather(ids.data(), count, array, first);
  });
  const int index = arrays->AddArray(array);
  for (const int role : source.Roles) {
    if (arrays->GetAbstractAttribute(role) == nullptr) {
      arrays->SetActiveAttribute(index, role);
    }
  }
}

void WriteOrigins(const Blocks& blocks, const Chosen& chosen, vtkPointData* arrays) {
  const Ranges& points = blocks.Points;
  const auto ids = NewArray<vtkIdType>("OriginalId", chosen.size());
  ForEach(chosen.size(), [&, id = ids->GetPointer(0)](std::size_t index) {
    id[index] = static_cast<vtkIdType>(chosen[index] - points.Start(points.PartOf(chosen[index])));
  });
  arrays->AddArray(ids);
  if (!blocks.IsComposite()) {
    // That of an earlier extraction would not match the new ids.
    arrays->RemoveArray("OriginalBlock");
    return;
  }
  const auto numbers = NewArray<int>("OriginalBlock", chosen.size());
  ForEach(chosen.size(), [&, number = numbers->GetPointer(0)](std::size_t index) {
    number[index] = blocks.Parts[points.PartOf(chosen[index])].Number;
  });
  arrays->AddArray(numbers);
}

/// Those of the whole, and of the first block that has one which the whole lacks, such as a box.
void WriteFields(const Blocks& blocks, vtkFieldData* fields) {
  fields->ShallowCopy(blocks.Whole->GetFieldData());
  for (const Block& block : blocks.Parts) {
    vtkFieldData* own = block.Data->GetFieldData();
    for (int index = 0; index < own->GetNumberOfArrays(); ++index) {
      const char* name = own->GetArrayName(index);
      if (name != nullptr && fields->HasArray(name) == 0) {
        fields->AddArray(own->GetAbstractArray(index));
      }
    }
  }
}

} // namespace

void ExtractPoints(const Blocks& blocks, const Chosen& chosen, vtkPolyData* output) {
  const std::vector<JoinedArray> arrays = JoinedArray::AllOf(blocks);
  std::size_t pointBytes = sizeof(octant::Vec3d) + 3 * sizeof(vtkIdType) + sizeof(int);
  for (const JoinedArray& array : arrays) {
    pointBytes += array.BytesPerTuple();
  }
  RequireMemory(chosen.size(), pointBytes, "Keep fewer points, or drop arrays with Pass Arrays.");

  // The output may be the very data that is read.
  const vtkNew<vtkPolyData> extract;
  std::visit([&](const auto& source) { WritePoints(blocks, source, chosen, extract); },
             JoinPoints(blocks.Parts, GhostPoints::Keep));
  extract->SetVerts(VertexCells(chosen.size()));
  for (const JoinedArray& array : arrays) {
    WriteArray(array, chosen, extract->GetPointData());
  }
  WriteOrigins(blocks, chosen, extract->GetPointData());
  WriteFields(blocks, extract->GetFieldData());
  output->ShallowCopy(extract);
}

} // namespace vtkOctant
