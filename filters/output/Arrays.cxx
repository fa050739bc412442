#include "output/Arrays.h"

#include <vtkStringArray.h>

#include "support/Parallel.h"

namespace vtkOctant {

octant::Sink<octant::Vec3d> VectorsInto(const Column<double>& column) {
  return
      [sink = SinkInto(column)](std::size_t first, std::size_t count, const octant::Vec3d* chunk) {
        sink(3 * first, 3 * count, reinterpret_cast<const double*>(chunk));
      };
}

octant::Sink<octant::Vec3d> AttributeArrays::AddVectors(const char* name) {
  return VectorsInto(this->Add<double>(name, 3));
}

octant::Sink<std::int32_t> AttributeArrays::AddPointIds(const char* name, const char* blockName,
                                                        int components, const Blocks& blocks) {
  const auto idOf = [&blocks](std::size_t part, std::size_t point) {
    return blocks.Parts[part].PointIds[point];
  };
  return this->AddIds(name, blockName, components, blocks, blocks.Points, idOf);
}

octant::Sink<std::int32_t> AttributeArrays::AddCellIds(const char* name, const char* blockName,
                                                       const Blocks& mesh, const CellMap& cells) {
  const auto idOf = [&mesh, &cells](std::size_t part, std::size_t triangle) {
    return mesh.Parts[part].CellIds[cells.CellOf(part, triangle)];
  };
  return this->AddIds(name, blockName, 1, mesh, cells.Triangles, idOf);
}

void AttributeArrays::Show(const char* name) const {
  for (const Block& block : this->Output.Parts) {
    // ParaView would prefer the input's point scalars to a result on the cells.
    block.Data->GetAttributes(vtkDataObject::POINT)->SetActiveScalars(nullptr);
    block.Data->GetAttributes(this->Attribute)->SetActiveScalars(name);
  }
}

void PointArrays::FillGhosts(const std::vector<GhostCopy>& copies) const {
  const Ranges& points = this->Output.Points;
  ForEach(copies.size(), [&](std::size_t index) {
    const auto [ghost, owner] = copies[index];
    const std::size_t ghostPart = points.PartOf(ghost);
    const std::size_t ownerPart = points.PartOf(owner);
    for (const std::vector<vtkDataArray*>& parts : this->Added) {
      parts[ghostPart]->SetTuple(static_cast<vtkIdType>(ghost - points.Start(ghostPart)),
                                 static_cast<vtkIdType>(owner - points.Start(ownerPart)),
                                 parts[ownerPart]);
    }
  });
}

void AddField(vtkFieldData* fields, const char* name, const char* text) {
  AddFieldRows(fields, name, std::vector<std::string>{text});
}

void AddFieldRows(vtkFieldData* fields, const char* name, const std::vector<std::string>& texts) {
  vtkNew<vtkStringArray> array;
  array->SetName(name);
  for (const std::string& text : texts) {
    array->InsertNextValue(text);
  }
  fields->AddArray(array);
}

void DropEarlierResults(vtkDataObject* output, const char* result,
                        std::initializer_list<const char*> arrays,
                        std::initializer_list<const char*> fields, int attribute) {
  for (const Block& block : Blocks(output).Parts) {
    if (block.Data->GetAttributes(attribute)->HasArray(result) == 0) {
      continue;
    }
    for (const char* name : arrays) {
      block.Data->GetAttributes(attribute)->RemoveArray(name);
    }
    for (const char* name : fields) {
      block.Data->GetFieldData()->RemoveArray(name);
      output->GetFieldData()->RemoveArray(name);
    }
  }
}

void AttachFields(vtkFieldData* fields, vtkDataObject* output) {
  const Blocks blocks(output);
  for (int index = 0; index < fields->GetNumberOfArrays(); ++index) {
    output->GetFieldData()->AddArray(fields->GetAbstractArray(index));
    for (const Block& block : blocks.Parts) {
      block.Data->GetFieldData()->AddArray(fields->GetAbstractArray(index));
    }
  }
}

} // namespace vtkOctant
