// Finds how a table is laid out from its first rows: the separator, the header and the columns.
//
// Each separator is tried, and the one that makes the most rows fit the columns wins.
#pragma once

#include "tables/Rows.h"

namespace vtkOctant {

/// A column that the caller looks for.
struct TableColumn {
  enum class Need {
    Required,
    Optional,
    /// Optional, and never found by its position.
    OnlyIfNamed
  };

  /// What a header may call it, best first, in lower case and with only letters and digits.
  /// Messages use the first.
  std::vector<std::string_view> Names;
  /// Tells its values from titles and headers. Null for a column that holds any text.
  bool (*Holds)(std::string_view field) = nullptr;
  Need Presence = Need::Required;
};

/// In the order that they have in a table without a header.
using TableColumns = std::vector<TableColumn>;

inline bool IsNumber(std::string_view field) { return ParseNumber(field).has_value(); }

struct Layout {
  static constexpr std::size_t Absent = std::string_view::npos;

  Separator Parting;
  /// The mark that cannot be a thousands separator.
  char DecimalMark = '.';
  /// The text from the first row of values on, and the line that this starts on.
  std::string_view Body;
  std::size_t FirstLine = 1;
  /// The fields in a full row.
  std::size_t Width = 0;
  /// By column, the field that holds it, or Absent.
  std::vector<std::size_t> Places;

  /// Where blanks part the fields, a gap cannot show which one is missing.
  bool Admits(const Row& row) const {
    return this->Parting.IsBlanks() ? row.Fields.size() == this->Width
                                    : row.Fields.size() <= this->Width;
  }
};

/// Throws, naming `fileName`, if there are no rows or it is not clear which column is which.
Layout FindLayout(std::string_view text, const TableColumns& columns, const std::string& fileName);

/// Whether the table has a header that names all these columns, and no others.
bool HasJustColumns(std::string_view text, const TableColumns& columns);

/// The start of a message about a line.
inline std::string AtLine(const std::string& fileName, std::size_t line) {
  return fileName + ", line " + std::to_string(line) + ": ";
}

} // namespace vtkOctant
