// Reads a table as spreadsheets and people save it, row by row. Whatever is wrong with it is an
// octant::Error that names the file and the line.
#pragma once

#include <filesystem>

#include "tables/Cursor.h"

namespace vtkOctant {

/// Columns are numbered as the caller lists them, wherever they are in the file.
class Table {
public:
  /// Reads at most `limit` bytes.
  Table(const std::filesystem::path& file, TableColumns columns,
        std::size_t limit = std::string::npos);
  Table(const Table&) = delete;
  void operator=(const Table&) = delete;

  bool HasColumn(std::size_t column) const { return this->Found.Places[column] != Layout::Absent; }

  /// Moves to the next row, or at first to the first. False after the last.
  bool NextRow() { return this->Current.NextRow(); }

  bool HasValue(std::size_t column) const {
    return this->Current.HasValue(this->Found.Places[column]);
  }
  /// In UTF-8, and never empty.
  std::string Text(std::size_t column) const;
  /// May be NaN or infinite, if the file says so.
  double Number(std::size_t column) const;

  /// The start of a message about this row.
  std::string Where() const { return this->Current.Where(); }

private:
  TextFile File;
  TableColumns Columns;
  Layout Found;
  Cursor Current;
};

/// The value as an id or an index, if it is a whole number from 0 to 2^31 - 1.
std::optional<int> AsIndex(std::optional<double> value);

} // namespace vtkOctant
