// How a table is laid out, and the columns that a caller looks for in it.
#pragma once

#include "tables/Rows.h"

namespace vtkOctant {

/// The rows to judge by, not counting comments.
constexpr std::size_t SampleSize = 200;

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

std::size_t CountNumbers(const Row& row);

/// As pandas heads unnamed columns beside its index.
bool NumbersColumns(const Row& row);

/// What a header says of a column.
struct Heading {
  /// In UTF-8, as it is written.
  std::string Label;
  std::string Unit;
};

struct Layout {
  static constexpr std::size_t Absent = std::string_view::npos;

  Separator Parting;
  /// The mark that cannot be a thousands separator.
  char DecimalMark = '.';
  /// The text above the first row of values, and from that on.
  std::string_view Top, Body;
  /// The fields in a full row.
  std::size_t Width = 0;
  /// By column, the field that holds it, or Absent.
  std::vector<std::size_t> Places;

  /// Whether all columns count, and not only those that were looked for.
  bool IsOpen = false;
  /// By field, or empty without a header.
  std::vector<Heading> Headings;
  /// The header is words that name fewer than two columns, and so may be prose.
  bool MayBeTitle = false;
  /// Of the first rows, how many suit the columns.
  std::size_t FittingRows = 0;
  /// The titles, headers and units above the values, which come again where files were joined.
  std::vector<std::string> TopLines;

  bool Repeats(const Row& row) const;
  /// A word such as END.
  bool IsEndMark(const Row& row) const;
  /// Whether a row that is no comment is not meant to hold values either.
  bool Skips(const Row& row) const {
    return (this->IsOpen && IsRemark(row)) || this->IsEndMark(row) || this->Repeats(row);
  }

  /// Where blanks part the fields, a gap cannot show which one is missing.
  bool Admits(const Row& row) const {
    if (this->Parting.IsBlanks()) {
      return row.Fields.size() == this->Width;
    }
    return row.Fields.size() <= this->Width && (!this->IsOpen || row.Written >= this->Width);
  }
};

/// Whether a title may announce a time step, so that rows under different ones must not be joined.
bool NamesTime(std::string_view line);

} // namespace vtkOctant
