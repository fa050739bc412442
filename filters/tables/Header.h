// Matches the names in a table's header with the columns that a caller looks for.
#pragma once

#include "tables/Layout.h"

namespace vtkOctant {

/// In lower case, and with only letters and digits.
std::string NameIn(std::string_view label);

bool IsLengthUnit(std::string_view word);

/// What names share that only number their columns from 0 or 1, as Var1, Var2 and Var3 do.
std::optional<std::string> NumberedStem(const std::vector<std::string>& names);

struct Header {
  Header(std::string_view line, Separator separator, const TableColumns& columns);

  /// Gives the columns without a name the fields that are left, in order, if they are as many.
  void PlaceUnnamed(const TableColumns& columns);

  /// Makes room for a first column that has no name.
  void PrependUnnamed();

  /// The first required column that has no place, or null.
  const TableColumn* Missing(const TableColumns& columns) const;

  std::vector<Heading> Headings;
  /// By field, in lower case and without units or punctuation.
  std::vector<std::string> Names;
  /// As Layout::Places.
  std::vector<std::size_t> Places;
  std::size_t NamedCount = 0;
  /// A column's name that two fields have, or empty.
  std::string Repeated;
};

} // namespace vtkOctant
