// Finds how a table is laid out from its first rows: the separator, the header and the columns.
//
// Each separator is tried, and the one that makes the most rows fit the columns wins.
#pragma once

#include "tables/Layout.h"

namespace vtkOctant {

/// Throws, naming `fileName`, if there are no rows or it is not clear which column is which.
Layout FindLayout(std::string_view text, const TableColumns& columns, const std::string& fileName);

/// For a table of numbers with any other columns besides, whose meaning the caller takes from the
/// headings. The `columns` only help to find the header. Lines that start with % or // are comments
/// too, and a count may stand above the rows. The body is empty if there are none.
Layout FindOpenLayout(std::string_view text, const TableColumns& columns);

/// Whether the table has a header that names all these columns, and no others.
bool HasJustColumns(std::string_view text, const TableColumns& columns);

} // namespace vtkOctant
