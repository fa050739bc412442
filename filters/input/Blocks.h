// A data set or a composite, as one flat list of data sets.
#pragma once

#include <vtkDataArray.h>
#include <vtkDataSet.h>

#include <string>
#include <vector>

#include "support/Ranges.h"

namespace vtkOctant {

struct Block {
  vtkDataSet* Data;
  /// Leaves are numbered from 0, depth first. Missing ones count, so numbers hold over time.
  int Number;
  /// The partitions of one data set are adjacent in Blocks::Parts, and this is the place of the
  /// first. For any other block it is its own.
  std::size_t FirstPartition = 0;
  /// Whether it is in a finer level of an overlapping AMR, and so repeats space of the coarsest.
  bool Refines = false;
  /// What the composite calls it, or the data set of which it is a partition. May be empty.
  std::string Name{}; // NOLINT(*-member-init)
};

/// Refers to the data, which must outlive it.
struct Blocks {
  /// Leaves that are not data sets are left out. Null gives no blocks.
  explicit Blocks(vtkDataObject* whole, vtkMTimeType revision = 0);

  bool IsComposite() const;
  std::size_t CellCount() const;

  vtkDataObject* Whole;
  /// When the pipeline that made the data was last modified. The data's own time cannot tell,
  /// because ParaView copies an input afresh for each update.
  vtkMTimeType Revision;
  std::vector<Block> Parts;
  /// The kernels number the points of all parts in one sequence.
  Ranges Points;
};

/// Makes `target` share the arrays of `source`, in leaves of its own that can take more arrays.
void ShallowCopyLeaves(vtkDataObject* source, vtkDataObject* target);

/// Whether an array selector names an array at all.
inline bool IsChosen(const std::string& name) { return !name.empty() && name != "None"; }

/// Whether any block has a cell array of this name, of whatever kind.
bool AnyHasCellArray(const Blocks& blocks, const std::string& name);

/// The array of one number per point or cell (a vtkDataObject::AttributeTypes), or null.
vtkDataArray* FindScalars(vtkDataSet* data, int attribute, const std::string& name);

} // namespace vtkOctant
