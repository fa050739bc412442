// Walks over a table's rows and reads their values. Whatever is wrong with one is an octant::Error
// that names the file and the line.
#pragma once

#include <limits>

#include "tables/Layout.h"
#include "tables/TextFile.h"

namespace vtkOctant {

/// A value is given by its place in the row, and by the name that messages call it.
class Cursor {
public:
  /// `rows` is any run of whole rows of the file, from that offset. They, the file and the layout
  /// must outlive the cursor.
  Cursor(const TextFile& file, const Layout& layout, std::string_view rows, std::size_t offset)
      : File(file), Shape(layout), Rows(rows), Offset(offset), Scanner(rows, layout.Parting) {}

  /// Moves to the next row, or at first to the first. False after the last.
  bool NextRow();

  /// Lets `take(text)` remove rows of one line each from what follows, and returns its count of
  /// them.
  template <class Take>
  std::size_t SkipRows(Take take) {
    std::string_view rest = this->Scanner.Rest();
    const std::size_t count = take(rest);
    this->Scanner.SkipTo(rest, count);
    return count;
  }

  bool HasValue(std::size_t place) const;
  /// In UTF-8, and never empty.
  std::string Text(std::size_t place, std::string_view name) const;

  /// May be NaN or infinite, if the file says so.
  double Number(std::size_t place, std::string_view name) const {
    const std::optional<double> plain = this->PlainNumber(place);
    return plain ? *plain : this->CheckedNumber(place, name);
  }

  /// As Number, but NaN for one that is missing.
  double NumberOrNaN(std::size_t place, std::string_view name) const {
    if (const std::optional<double> plain = this->PlainNumber(place)) {
      return *plain;
    }
    return this->HasValue(place) && !IsMissingNumber(this->Current.Fields[place])
               ? this->CheckedNumber(place, name)
               : std::numeric_limits<double>::quiet_NaN();
  }

  /// The start of a message about this row.
  std::string Where() const { return this->File.Where(this->Offset, this->Current.Line - 1); }

private:
  /// Nearly all numbers are spelled as C does, in a table where that leaves no doubt.
  std::optional<double> PlainNumber(std::size_t place) const {
    return place < this->Current.Fields.size() && this->Shape.DecimalMark == '.'
               ? ParsePlainNumber(this->Current.Fields[place])
               : std::nullopt;
  }

  void CheckEnd() const;
  void CheckWidth() const;
  void RefuseOtherHeader() const;
  double CheckedNumber(std::size_t place, std::string_view name) const;
  std::string_view Field(std::size_t place, std::string_view name) const;
  std::string Describe(std::size_t place, std::string_view name) const;

  const TextFile& File;
  const Layout& Shape;
  std::string_view Rows;
  std::size_t Offset;
  RowScanner Scanner;
  Row Current;
};

} // namespace vtkOctant
