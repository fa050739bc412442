#include "output/Carry.h"

#include <vtkPointData.h>

namespace vtkOctant {
namespace {

/// The array itself belongs to the input too, and must keep its name.
vtkSmartPointer<vtkAbstractArray> Renamed(vtkAbstractArray* array, const std::string& name) {
  auto copy = vtk::TakeSmartPointer(array->NewInstance());
  if (auto* numbers = vtkDataArray::FastDownCast(copy)) {
    numbers->ShallowCopy(vtkDataArray::FastDownCast(array));
  } else {
    copy->DeepCopy(array);
  }
  copy->SetName(name.c_str());
  return copy;
}

} // namespace

void SetAside(const Blocks& output, const std::string& name,
              const std::vector<std::string>& reserved) {
  const std::string newName = FreeName(name + "_Input", [&](const std::string& candidate) {
    return std::find(reserved.begin(), reserved.end(), candidate) != reserved.end() ||
           std::any_of(output.Parts.begin(), output.Parts.end(), [&](const Block& block) {
             return block.Data->GetPointData()->HasArray(candidate.c_str()) != 0;
           });
  });
  for (const Block& block : output.Parts) {
    vtkPointData* arrays = block.Data->GetPointData();
    if (vtkAbstractArray* array = arrays->GetAbstractArray(name.c_str())) {
      const int index = arrays->AddArray(Renamed(array, newName));
      for (const int role : RolesOf(arrays, array)) {
        arrays->SetActiveAttribute(index, role);
      }
      arrays->RemoveArray(name.c_str());
    }
  }
}

Column<double> AddChannels(const JoinedArray& source, const Blocks& output, PointArrays& arrays,
                           std::vector<octant::Channel>& channels) {
  const char* name = source.Name.c_str();
  Column<double> column = arrays.Add<double>(name, source.Components);
  for (const Block& block : output.Parts) {
    source.NameComponents(block.Data->GetPointData()->GetArray(name));
  }
  const std::size_t width = source.Components;
  for (int component = 0; component < source.Components; ++component) {
    const auto write = [=, &output](std::size_t first, std::size_t count, const double* chunk) {
      output.Points.Split(first, count, [&](const Ranges::Piece& piece) {
        double* target = column.Parts[piece.Part] + piece.InPart * width + component;
        for (std::size_t index = 0; index < piece.Count; ++index) {
          target[index * width] = chunk[piece.InRun + index];
        }
      });
    };
    channels.push_back({source.GetComponent(component), write});
  }
  return column;
}

octant::Sink<std::int32_t> AddCopies(const JoinedArray& source, const Blocks& output) {
  std::vector<vtkAbstractArray*> targets;
  for (std::size_t part = 0; part < output.Parts.size(); ++part) {
    const vtkSmartPointer<vtkAbstractArray> array = source.NewArray(output.Points.Size(part));
    output.Parts[part].Data->GetPointData()->AddArray(array);
    targets.push_back(array);
  }
  return
      [&source, &output, targets](std::size_t first, std::size_t count, const std::int32_t* ids) {
        output.Points.Split(first, count, [&](const Ranges::Piece& piece) {
          source.Gather(ids + piece.InRun, piece.Count, targets[piece.Part], piece.InPart);
        });
      };
}

} // namespace vtkOctant
