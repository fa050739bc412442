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
  const JoinedReader reader(blocks);
  ForEach(chosen.size(), [&](std::size_t index) {
    const std::size_t id = chosen[index];
    target[index] =
        source.contiguous != nullptr ? source.contiguous[id] : octant::convert<T>(reader[id]);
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
    const std::size_t part = points.PartOf(chosen[index]);
    id[index] = blocks.Parts[part].PointIds[chosen[index] - points.Start(part)];
  });
  arrays->AddArray(ids);
  if (!blocks.IsComposite) {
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

} // namespace

vtkSmartPointer<vtkPolyData> PickPoints(const Blocks& blocks, const Chosen& chosen) {
  auto picked = vtkSmartPointer<vtkPolyData>::New();
  std::visit([&](const auto& source) { WritePoints(blocks, source, chosen, picked); },
             JoinPoints(blocks.Parts, GhostPoints::Keep));
  for (const JoinedArray& array : JoinedArray::AllOf(blocks)) {
    WriteArray(array, chosen, picked->GetPointData());
  }
  return picked;
}

void AddLackingFields(vtkFieldData* source, vtkFieldData* target) {
  for (int index = 0; index < source->GetNumberOfArrays(); ++index) {
    const char* name = source->GetArrayName(index);
    if (name != nullptr && target->HasArray(name) == 0) {
      target->AddArray(source->GetAbstractArray(index));
    }
  }
}

void ExtractPoints(const Blocks& blocks, Chosen chosen, vtkPolyData* output) {
  if (std::any_of(blocks.Parts.begin(), blocks.Parts.end(), std::mem_fn(&Block::IsBorrowed))) {
    const auto isBorrowed = [&](std::size_t point) {
      return blocks.Parts[blocks.Points.PartOf(point)].IsBorrowed();
    };
    chosen.erase(std::remove_if(chosen.begin(), chosen.end(), isBorrowed), chosen.end());
  }
  std::size_t pointBytes = sizeof(octant::Vec3d) + 3 * sizeof(vtkIdType) + sizeof(int);
  for (const JoinedArray& array : JoinedArray::AllOf(blocks)) {
    pointBytes += array.BytesPerTuple();
  }
  RequireMemory(chosen.size(), pointBytes, "Keep fewer points, or drop arrays with Pass Arrays.");

  // The output may be the very data that is read.
  const auto extract = PickPoints(blocks, chosen);
  extract->SetVerts(VertexCells(chosen.size()));
  // None of the points is a ghost.
  extract->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  WriteOrigins(blocks, chosen, extract->GetPointData());
  extract->GetFieldData()->ShallowCopy(blocks.Whole->GetFieldData());
  for (const Block& block : blocks.Parts) {
    AddLackingFields(block.Data->GetFieldData(), extract->GetFieldData());
  }
  output->ShallowCopy(extract);
}

} // namespace vtkOctant
