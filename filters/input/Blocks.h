// A data set or a composite, as one flat list of data sets.
#pragma once

#include <vtkAOSDataArrayTemplate.h>
#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

#include "parallel/Ranks.h"
#include "support/Ranges.h"

namespace vtkOctant {

/// The ids that are reported for a block's points or cells.
struct ReportedIds {
  vtkIdType operator[](std::size_t index) const {
    const auto own = static_cast<vtkIdType>(index);
    return this->Listed != nullptr ? this->Listed->GetValue(own) : this->First + own;
  }

  vtkIdType First = 0;
  /// Null if they count up from First.
  vtkSmartPointer<vtkAOSDataArrayTemplate<vtkIdType>> Listed;
};

struct Block {
  bool IsBorrowed() const { return this->Lender >= 0; }

  vtkDataSet* Data;
  /// Leaves are numbered from 0, depth first. Missing ones count, so numbers hold over time.
  int Number;
  /// The partitions of one data set are adjacent in Blocks::Parts, and this is the place of the
  /// first. For any other block it is its own.
  std::size_t FirstPartition = 0;
  /// Whether it is in a finer level of an overlapping AMR, and so repeats space of the coarsest.
  bool Refines = false;
  // NOLINTBEGIN(*-member-init)
  /// What the composite calls it, or the data set of which it is a partition. May be empty.
  std::string Name{};
  ReportedIds PointIds{}, CellIds{};
  // NOLINTEND(*-member-init)
  /// The rank from which this is a copy, of a piece or of some of its points; or -1.
  int Lender = -1;
  /// The number of points in all ranks' pieces before this one.
  std::size_t Order = 0;
};

struct Blocks {
  /// Leaves that are not data sets are left out. Null gives no blocks.
  explicit Blocks(vtkDataObject* whole, vtkMTimeType revision = 0);

  /// Whether a summary takes this part in, or leaves it to the rank that has lent it.
  bool Summarizes(std::size_t part) const {
    return this->Holders.IsAlone() || !this->Parts[part].IsBorrowed();
  }
  std::size_t CellCount() const;
  /// For a point of this rank's own, its place among the points of all ranks.
  std::size_t OrderOf(std::size_t point) const {
    const std::size_t part = this->Points.PartOf(point);
    return this->Parts[part].Order + (point - this->Points.Start(part));
  }

  vtkSmartPointer<vtkDataObject> Whole;
  /// What the pipeline gave. Under MPI, Whole is put together from it and from other ranks' data.
  vtkDataObject* Given;
  /// Whether the user's data is, so that ids need the numbers of their blocks.
  bool IsComposite;
  /// When the pipeline that made the data was last modified. The data's own time cannot tell,
  /// because ParaView copies an input afresh for each update.
  vtkMTimeType Revision;
  std::vector<Block> Parts;
  /// The kernels number the points of all parts in one sequence.
  Ranges Points;
  /// The numbers of the leaves, by data set. Only one with partitions has more or less than one.
  Ranges Numbers;
  /// The ranks over which the data is spread. Alone if all of it is here.
  Ranks Holders;
};

/// A composite of these parts, from which Blocks takes them back just as they are. So do its
/// shallow copies, whose leaves may be replaced.
Blocks JoinParts(const Blocks& given, std::vector<Block> parts, const Ranks& holders,
                 vtkFieldData* fields);

/// Makes `target` share the arrays of `source`, in leaves of its own that can take more arrays.
void ShallowCopyLeaves(vtkDataObject* source, vtkDataObject* target);
vtkSmartPointer<vtkDataObject> CopyOfLeaves(vtkDataObject* source);

/// Whether an array selector names an array at all.
inline bool IsChosen(const std::string& name) { return !name.empty() && name != "None"; }

/// Whether any block has a cell array of this name, of whatever kind.
bool AnyHasCellArray(const Blocks& blocks, const std::string& name);

/// The array of one number per point or cell (a vtkDataObject::AttributeTypes), or null.
vtkDataArray* FindScalars(vtkDataSet* data, int attribute, const std::string& name);

} // namespace vtkOctant
