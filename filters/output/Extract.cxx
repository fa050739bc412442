#include "output/Extract.h"

#include <vtkPointData.h>

#include "input/JoinedArrays.h"
#include "input/Points.h"
#include "output/Cells.h"

namespace vtkOctant {
namespace {

/// Each writes one array. All are allocated first, and then filled in one pass over the ids.
using Fillers = std::vector<Choice::Visitor>;

void Fill(const Choice& chosen, const Fillers& fillers) {
  chosen.ForEachRun([&](const std::int32_t* ids, std::size_t count, std::size_t first) {
    for (const Choice::Visitor& fill : fillers) {
      fill(ids, count, first);
    }
  });
}

template <class T, class ValueOf>
Choice::Visitor FillerOf(T* values, const ValueOf& valueOf) {
  return [=](const std::int32_t* ids, std::size_t count, std::size_t first) {
    std::transform(ids, ids + count, values + first, valueOf);
  };
}

template <class T>
Choice::Visitor AddPoints(const Blocks& blocks, const octant::Source<octant::Vec3<T>>& source,
                          std::size_t count, vtkPolyData* output) {
  const auto coordinates = NewArray<T>("Points", count, 3);
  const vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  output->SetPoints(points);
  auto* target = reinterpret_cast<octant::Vec3<T>*>(coordinates->GetPointer(0));
  if (source.contiguous != nullptr) {
    return FillerOf(target, [all = source.contiguous](std::size_t id) { return all[id]; });
  }
  const auto reader = std::make_shared<JoinedReader>(blocks);
  return FillerOf(target, [reader](std::size_t id) { return octant::convert<T>((*reader)[id]); });
}

void AddArrays(const Blocks& blocks, std::size_t count, vtkPointData* arrays, Fillers& fillers) {
  for (const JoinedArray& source : JoinedArray::AllOf(blocks)) {
    const vtkSmartPointer<vtkAbstractArray> array = source.NewArray(count);
    fillers.emplace_back([=](const std::int32_t* ids, std::size_t size, std::size_t first) {
      source.Gather(ids, size, array, first);
    });
    const int index = arrays->AddArray(array);
    for (const int role : source.Roles) {
      if (arrays->GetAbstractAttribute(role) == nullptr) {
        arrays->SetActiveAttribute(index, role);
      }
    }
  }
}

void AddOrigins(const Blocks& blocks, std::size_t count, vtkPointData* arrays, Fillers& fillers) {
  const auto ids = NewArray<vtkIdType>("OriginalId", count);
  arrays->AddArray(ids);
  fillers.push_back(FillerOf(ids->GetPointer(0), [&blocks](std::size_t point) {
    const std::size_t part = blocks.Points.PartOf(point);
    return blocks.Parts[part].PointIds[point - blocks.Points.Start(part)];
  }));
  if (!blocks.IsComposite) {
    // That of an earlier extraction would not match the new ids.
    arrays->RemoveArray("OriginalBlock");
    return;
  }
  const auto numbers = NewArray<int>("OriginalBlock", count);
  arrays->AddArray(numbers);
  fillers.push_back(FillerOf(numbers->GetPointer(0), [&blocks](std::size_t point) {
    return blocks.Parts[blocks.Points.PartOf(point)].Number;
  }));
}

Fillers AddPointsAndArrays(const Blocks& blocks, std::size_t count, vtkPolyData* output) {
  const auto addPoints = [&](const auto& source) {
    return AddPoints(blocks, source, count, output);
  };
  Fillers fillers{std::visit(addPoints, JoinPoints(blocks.Parts, GhostPoints::Keep))};
  AddArrays(blocks, count, output->GetPointData(), fillers);
  return fillers;
}

Choice OwnOf(const Blocks& blocks, const Choice& chosen) {
  if (std::none_of(blocks.Parts.begin(), blocks.Parts.end(), std::mem_fn(&Block::IsBorrowed))) {
    return chosen;
  }
  return chosen.Without([&blocks](std::size_t point) {
    return blocks.Parts[blocks.Points.PartOf(point)].IsBorrowed();
  });
}

std::size_t ArrayBytesPerPoint(const Blocks& blocks) {
  std::size_t bytes = 0;
  for (const JoinedArray& array : JoinedArray::AllOf(blocks)) {
    bytes += array.BytesPerTuple();
  }
  return bytes;
}

} // namespace

void PickArrays(const Blocks& blocks, const Choice& chosen, vtkPointData* arrays) {
  RequireMemory(chosen.Size(), ArrayBytesPerPoint(blocks), "Drop arrays with Pass Arrays.");
  Fillers fillers;
  AddArrays(blocks, chosen.Size(), arrays, fillers);
  Fill(chosen, fillers);
}

vtkSmartPointer<vtkPolyData> PickPoints(const Blocks& blocks, const Choice& chosen) {
  auto picked = vtkSmartPointer<vtkPolyData>::New();
  Fill(chosen, AddPointsAndArrays(blocks, chosen.Size(), picked));
  return picked;
}

vtkSmartPointer<vtkPolyData> PickPoints(const Blocks& blocks,
                                        const std::vector<std::size_t>& chosen) {
  return PickPoints(
      blocks, Choice::Listed(chosen.size(), [&](std::size_t index) { return chosen[index]; }));
}

void AddLackingFields(vtkFieldData* source, vtkFieldData* target) {
  for (int index = 0; index < source->GetNumberOfArrays(); ++index) {
    const char* name = source->GetArrayName(index);
    if (name != nullptr && target->HasArray(name) == 0) {
      target->AddArray(source->GetAbstractArray(index));
    }
  }
}

void ExtractPoints(const Blocks& blocks, const Choice& chosen, vtkPolyData* output) {
  const Choice own = OwnOf(blocks, chosen);
  const std::size_t pointBytes =
      sizeof(octant::Vec3d) + 3 * sizeof(vtkIdType) + sizeof(int) + ArrayBytesPerPoint(blocks);
  RequireMemory(own.Size(), pointBytes, "Keep fewer points, or drop arrays with Pass Arrays.");

  // The output may be the very data that is read.
  const vtkNew<vtkPolyData> extract;
  Fillers fillers = AddPointsAndArrays(blocks, own.Size(), extract);
  AddOrigins(blocks, own.Size(), extract->GetPointData(), fillers);
  Fill(own, fillers);
  extract->SetVerts(VertexCells(own.Size()));
  // None of the points is a ghost.
  extract->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  extract->GetFieldData()->ShallowCopy(blocks.Whole->GetFieldData());
  for (const Block& block : blocks.Parts) {
    AddLackingFields(block.Data->GetFieldData(), extract->GetFieldData());
  }
  output->ShallowCopy(extract);
}

} // namespace vtkOctant
