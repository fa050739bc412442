// NOLINTBEGIN(misc-no-recursion): as deep as the blocks nest.
#include "parallel/Gather.h"

#include <vtkAppendDataSets.h>
#include <vtkCellData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkMultiPieceDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointData.h>

#include "archive/Message.h"
#include "input/Blocks.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

using Object = vtkSmartPointer<vtkDataObject>;
using Objects = std::vector<Object>;

bool IsEmpty(const Object& piece) { return Blocks(piece).Points.Total() == 0; }

template <class Partitioned>
Object AsPartitions(const Objects& pieces) {
  const auto joined = vtkSmartPointer<Partitioned>::New();
  for (const Object& piece : pieces) {
    for (const Block& block : Blocks(piece).Parts) {
      joined->SetPartition(joined->GetNumberOfPartitions(), block.Data);
    }
  }
  return joined;
}

/// Null if that would change their type, or lose an array.
Object Appended(const Objects& pieces) {
  const int type = pieces.front()->GetDataObjectType();
  const auto isOfType = [type](const Object& piece) { return piece->GetDataObjectType() == type; };
  if ((type != VTK_POLY_DATA && type != VTK_UNSTRUCTURED_GRID) ||
      !std::all_of(pieces.begin(), pieces.end(), isOfType)) {
    return nullptr;
  }
  const vtkNew<vtkAppendDataSets> append;
  append->SetOutputDataSetType(type);
  for (const Object& piece : pieces) {
    append->AddInputData(piece);
  }
  append->Update();
  const Object joined = append->GetOutputDataObject(0);
  const auto hasAllOf = [&](const Object& piece) {
    const auto hasAsMany = [&](int attribute) {
      return piece->GetAttributes(attribute)->GetNumberOfArrays() <=
             joined->GetAttributes(attribute)->GetNumberOfArrays();
    };
    return hasAsMany(vtkDataObject::POINT) && hasAsMany(vtkDataObject::CELL);
  };
  return std::all_of(pieces.begin(), pieces.end(), hasAllOf) ? joined : nullptr;
}

/// Gives `joined` the joined children of those of the pieces that are such trees too.
template <class Tree, class CountOf, class ChildOf, class Set>
Object WithJoinedChildren(const Objects& pieces, CountOf countOf, ChildOf childOf, Set set) {
  const auto joined = vtk::TakeSmartPointer(Tree::SafeDownCast(pieces.front()->NewInstance()));
  joined->ShallowCopy(pieces.front());
  for (unsigned index = 0;; ++index) {
    Objects children;
    for (const Object& piece : pieces) {
      if (auto* tree = Tree::SafeDownCast(piece); tree != nullptr && index < (tree->*countOf)()) {
        children.emplace_back((tree->*childOf)(index));
      }
    }
    if (children.empty()) {
      return joined;
    }
    set(joined, index, children);
  }
}

Object Join(Objects pieces, bool isTop) {
  if (std::all_of(pieces.begin(), pieces.end(), IsEmpty)) {
    return pieces.front();
  }
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(), IsEmpty), pieces.end());
  Object first = pieces.front();
  if (pieces.size() == 1) {
    return first;
  }

  using Blocked = vtkMultiBlockDataSet;
  using Collection = vtkPartitionedDataSetCollection;
  Object joined;
  if (Blocked::SafeDownCast(first) != nullptr) {
    joined =
        WithJoinedChildren<Blocked>(pieces, &Blocked::GetNumberOfBlocks, &Blocked::GetBlock,
                                    [](Blocked* tree, unsigned index, const Objects& children) {
                                      tree->SetBlock(index, Join(children, false));
                                    });
  } else if (Collection::SafeDownCast(first) != nullptr) {
    joined = WithJoinedChildren<Collection>(
        pieces, &Collection::GetNumberOfPartitionedDataSets, &Collection::GetPartitionedDataSet,
        [](Collection* tree, unsigned index, const Objects& children) {
          const Object set = AsPartitions<vtkPartitionedDataSet>(children);
          tree->SetPartitionedDataSet(index, vtkPartitionedDataSet::SafeDownCast(set));
        });
  } else {
    joined = Appended(pieces);
  }
  if (joined == nullptr) {
    joined = isTop ? AsPartitions<vtkPartitionedDataSet>(pieces)
                   : AsPartitions<vtkMultiPieceDataSet>(pieces);
  }
  joined->GetFieldData()->ShallowCopy(first->GetFieldData());
  return joined;
}

} // namespace

Object GatherOnFirstRank(const Ranks& ranks, vtkDataObject* own) {
  if (ranks.IsAlone()) {
    return own;
  }
  const bool isFirst = ranks.Own() == 0;
  ByRank<char> messages(ranks.Count());
  if (!isFirst) {
    messages[0] = Pack(own);
  }
  const auto bytes = static_cast<double>(ranks.Sum(messages[0].size()));
  RequireMemory(isFirst ? 2 * bytes : 0, "Save a smaller part.", "The joined pieces");
  messages = ranks.Exchange(std::move(messages));
  if (!isFirst) {
    return nullptr;
  }
  Objects pieces{own};
  for (int rank = 1; rank < ranks.Count(); ++rank) {
    const std::vector<char> message = std::move(messages[rank]);
    pieces.push_back(Unpack(message.data(), message.size()));
  }
  return Join(std::move(pieces), true);
}

} // namespace vtkOctant
// NOLINTEND(misc-no-recursion)
