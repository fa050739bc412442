// Tells a table's header from the titles, comments and values around it.
#pragma once

#include <array>

#include "tables/Header.h"
#include "tables/Sample.h"

namespace vtkOctant {

/// Of those that serve equally well, the first wins.
constexpr std::array<Separator, 5> Separators{{{'\t'}, {';'}, {','}, {' ', true}, {' '}}};

class HeaderSearch {
public:
  /// Of `layout`, it reads IsOpen, Parting, and in an open table the Width of a typical row.
  HeaderSearch(const Sample& rows, const TableColumns& columns, const Layout& layout)
      : Rows(rows), Columns(columns), Found(layout) {}

  /// The row that names the most columns; of equals, the last before its values.
  RowAt BestRow() const;

  /// A comment, or any header of an open table, may part its names otherwise than the rows do.
  /// Then, and between blanks, any prose would pass for names, so they must be as many as the
  /// values below.
  std::optional<Header> HeaderIn(RowAt row) const;

private:
  bool SuitsValues(std::size_t count, RowAt row) const;
  bool LacksRowNames(const Header& header, RowAt row) const;
  Header Split(RowAt row, std::string_view line, Separator separator) const;

  const Sample& Rows;
  const TableColumns& Columns;
  const Layout& Found;
};

} // namespace vtkOctant
