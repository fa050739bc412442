#include "input/Blocks.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkOverlappingAMR.h>
#include <vtkPartitionedDataSet.h>

#include <optional>

#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

class JoinedParts : public vtkMultiBlockDataSet {
public:
  static JoinedParts* New();
  vtkTypeMacro(JoinedParts, vtkMultiBlockDataSet);

  void CopyStructure(vtkCompositeDataSet* source) override {
    this->Superclass::CopyStructure(source);
    const auto* joined = SafeDownCast(source);
    this->Parts = joined->Parts;
    this->Given = joined->Given;
    this->IsComposite = joined->IsComposite;
    this->Holders = joined->Holders;
  }

  /// Their data is that of the leaves.
  std::vector<Block> Parts;
  vtkDataObject* Given = nullptr;
  bool IsComposite = false;
  Ranks Holders;
};

vtkStandardNewMacro(JoinedParts);

/// The number of leaves below a composite, if they are the partitions of one data set.
std::optional<unsigned> PartitionCount(vtkDataObject* composite) {
  if (auto* partitioned = vtkPartitionedDataSet::SafeDownCast(composite)) {
    return partitioned->GetNumberOfPartitions();
  }
  auto* amr = vtkUniformGridAMR::SafeDownCast(composite);
  return amr != nullptr ? std::optional(BlockCountOf(amr)) : std::nullopt;
}

struct Node {
  vtkDataObject* Data;
  const char* Name;
};

/// The object and all that is below it, depth first, with null for missing leaves.
std::vector<Node> ListNodes(vtkDataObject* whole) {
  std::vector<Node> nodes{{whole, nullptr}};
  if (auto* composite = vtkCompositeDataSet::SafeDownCast(whole)) {
    const auto node = vtk::TakeSmartPointer(composite->NewIterator());
    node->SkipEmptyNodesOff();
    // Where AMR data is a tree too, its iterator never gets past a node that is no leaf.
    const bool isAmr = vtkUniformGridAMR::SafeDownCast(composite) != nullptr;
    auto* treeNode = isAmr ? nullptr : vtkDataObjectTreeIterator::SafeDownCast(node);
    if (treeNode != nullptr) {
      treeNode->VisitOnlyLeavesOff();
    }
    for (node->InitTraversal(); node->IsDoneWithTraversal() == 0; node->GoToNextItem()) {
      const bool described = treeNode != nullptr && node->HasCurrentMetaData() != 0;
      nodes.push_back(
          {node->GetCurrentDataObject(),
           described ? node->GetCurrentMetaData()->Get(vtkCompositeDataSet::NAME()) : nullptr});
    }
  }
  return nodes;
}

} // namespace

Blocks::Blocks(vtkDataObject* whole, vtkMTimeType revision)
    : Whole(whole),
      Given(whole),
      IsComposite(vtkCompositeDataSet::SafeDownCast(whole) != nullptr),
      Revision(revision) {
  if (auto* joined = JoinedParts::SafeDownCast(whole)) {
    this->Given = joined->Given;
    this->IsComposite = joined->IsComposite;
    this->Parts = joined->Parts;
    this->Holders = joined->Holders;
    for (unsigned part = 0; part < this->Parts.size(); ++part) {
      this->Parts[part].Data = vtkDataSet::SafeDownCast(joined->GetBlock(part));
      this->Points.Append(this->Parts[part].Data->GetNumberOfPoints());
    }
    return;
  }

  auto* amr = vtkOverlappingAMR::SafeDownCast(whole);
  unsigned number = 0;
  std::size_t firstPartition = 0;
  std::string name;
  for (const auto& [node, nodeName] : ListNodes(whole)) {
    const bool startsDataSet = number == this->Numbers.Total();
    if (startsDataSet) {
      firstPartition = this->Parts.size();
      name = nodeName != nullptr ? nodeName : "";
    }
    if (vtkCompositeDataSet::SafeDownCast(node) != nullptr) {
      if (const std::optional<unsigned> count = PartitionCount(node)) {
        this->Numbers.Append(*count);
      }
      continue;
    }
    if (startsDataSet) {
      this->Numbers.Append(1);
    }
    if (auto* data = vtkDataSet::SafeDownCast(node)) {
      const bool refines = amr != nullptr && number >= CoarseBlockCountOf(amr);
      this->Parts.push_back({data, static_cast<int>(number), firstPartition, refines, name});
      this->Points.Append(data->GetNumberOfPoints());
    }
    ++number;
  }
}

std::size_t Blocks::CellCount() const {
  std::size_t count = 0;
  for (const Block& block : this->Parts) {
    count += block.Data->GetNumberOfCells();
  }
  return count;
}

Blocks JoinParts(const Blocks& given, std::vector<Block> parts, const Ranks& holders,
                 vtkFieldData* fields) {
  const vtkNew<JoinedParts> joined;
  joined->SetNumberOfBlocks(static_cast<unsigned>(parts.size()));
  for (unsigned part = 0; part < parts.size(); ++part) {
    joined->SetBlock(part, parts[part].Data);
  }
  joined->GetFieldData()->ShallowCopy(fields);
  joined->Parts = std::move(parts);
  joined->Given = given.Given;
  joined->IsComposite = given.IsComposite;
  joined->Holders = holders;
  return Blocks(joined, given.Revision);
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

vtkSmartPointer<vtkDataObject> CopyOfLeaves(vtkDataObject* source) {
  auto copy = vtk::TakeSmartPointer(source->NewInstance());
  ShallowCopyLeaves(source, copy);
  return copy;
}

bool AnyHasCellArray(const Blocks& blocks, const std::string& name) {
  return std::any_of(blocks.Parts.begin(), blocks.Parts.end(), [&](const Block& block) {
    return block.Data->GetCellData()->HasArray(name.c_str()) != 0;
  });
}

vtkDataArray* FindScalars(vtkDataSet* data, int attribute, const std::string& name) {
  vtkDataArray* array = data->GetAttributesAsFieldData(attribute)->GetArray(name.c_str());
  const bool fits = array != nullptr && array->GetNumberOfComponents() == 1 &&
                    array->GetNumberOfTuples() == data->GetNumberOfElements(attribute);
  return fits ? array : nullptr;
}

} // namespace vtkOctant
