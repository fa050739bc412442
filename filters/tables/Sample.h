// The first rows of a table as they read with one separator, and which of them hold values.
#pragma once

#include "tables/Layout.h"

namespace vtkOctant {

using RowAt = std::vector<Row>::const_iterator;

/// A search that finds no row returns End().
class Sample {
public:
  /// `isOpen` is Layout::IsOpen.
  Sample(std::string_view text, Separator separator, const TableColumns& columns, bool isOpen);

  RowAt Begin() const { return this->Rows.begin(); }
  RowAt End() const { return this->Rows.end(); }

  /// The first from there on that is no comment.
  RowAt NextRow(RowAt from) const;
  /// The first from there on with a value for each required column, in any order.
  RowAt NextValues(RowAt from) const {
    return this->Begin() + this->NextWithValues[from - this->Begin()];
  }
  bool HasValues(RowAt row) const { return this->NextValues(row) == row; }

  /// The first row below a header and its units.
  RowAt BelowHeader(RowAt header) const;
  /// The last row of values with the commonest width; of equally common widths, the first.
  RowAt TypicalRow() const;

private:
  std::vector<Row> Rows;
  std::vector<std::size_t> NextWithValues;
};

/// Also true of empty fields, and of the rule of dashes that may stand in the units' place.
bool HoldsUnits(const Row& row);

} // namespace vtkOctant
