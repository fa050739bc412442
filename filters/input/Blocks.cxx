#include "input/Blocks.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkFieldData.h>
#include <vtkSmartPointer.h>

namespace vtkOctant {

Blocks::Blocks(vtkDataObject* whole, vtkMTimeType revision) : Whole(whole), Revision(revision) {
  int number = 0;
  for (vtkDataSet* data : vtkCompositeDataSet::GetDataSets(whole, /*preserveNull=*/true)) {
    if (data != nullptr) {
      this->Parts.push_back({data, number});
      this->Points.Append(data->GetNumberOfPoints());
    }
    ++number;
  }
}

bool Blocks::IsComposite() const {
  return vtkCompositeDataSet::SafeDownCast(this->Whole) != nullptr;
}

std::size_t Blocks::CellCount() const {
  std::size_t count = 0;
  for (const Block& block : this->Parts) {
    count += block.Data->GetNumberOfCells();
  }
  return count;
}

void ShallowCopyLeaves(vtkDataObject* source, vtkDataObject* target) {
  auto* sourceTree = vtkCompositeDataSet::SafeDownCast(source);
  auto* targetTree = vtkCompositeDataSet::SafeDownCast(target);
  if (sourceTree == nullptr) {
    target->ShallowCopy(source);
    return;
  }
  targetTree->CopyStructure(sourceTree);
  targetTree->GetFieldData()->ShallowCopy(sourceTree->GetFieldData());
  const auto leaf = vtk::TakeSmartPointer(sourceTree->NewIterator());
  for (leaf->InitTraversal(); leaf->IsDoneWithTraversal() == 0; leaf->GoToNextItem()) {
    const auto copy = vtk::TakeSmartPointer(leaf->GetCurrentDataObject()->NewInstance());
    copy->ShallowCopy(leaf->GetCurrentDataObject());
    targetTree->SetDataSet(leaf, copy);
  }
}

vtkDataArray* FindScalars(vtkDataSet* data, int attribute, const std::string& name) {
  vtkDataArray* array = data->GetAttributesAsFieldData(attribute)->GetArray(name.c_str());
  const bool fits = array != nullptr && array->GetNumberOfComponents() == 1 &&
                    array->GetNumberOfTuples() == data->GetNumberOfElements(attribute);
  return fits ? array : nullptr;
}

} // namespace vtkOctant
