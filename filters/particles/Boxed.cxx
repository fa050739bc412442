#include "particles/Boxed.h"

#include <algorithm>
#include <cmath>

#include "particles/Ending.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

/// The lines above a table's rows.
struct Preamble {
  std::size_t Count = 0;
  std::vector<double> Box;
  /// The fields of the line that has the box.
  std::size_t Width = 0;
  std::string_view Rows;
};

/// One length or one for each axis, two bounds for each axis, or three edges.
bool IsBox(const std::vector<double>& numbers) {
  const std::size_t count = numbers.size();
  if (count == 4 || count == 6) {
    return numbers[0] < numbers[1] && numbers[2] < numbers[3] &&
           numbers[count - 2] < numbers[count - 1];
  }
  const auto isLength = [](double number) { return number > 0; };
  return count == 9 ||
         (count > 0 && count <= 3 && std::all_of(numbers.begin(), numbers.end(), isLength));
}

std::optional<Preamble> PreambleOf(std::string_view text, Separator separator) {
  RowScanner scanner(text, separator);
  Row row;
  const auto count = scanner.ReadRow(row) ? ParseCount(row.Fields[0]) : std::nullopt;
  const bool hasOwnLine = row.Fields.size() == 1;
  if (count.value_or(0) == 0 || (hasOwnLine && !scanner.ReadRow(row)) ||
      !std::all_of(row.Fields.begin(), row.Fields.end(), IsNumber)) {
    return std::nullopt;
  }
  Preamble preamble{*count, {}, row.Fields.size(), scanner.Rest()};
  for (std::size_t field = hasOwnLine ? 0 : 1; field < row.Fields.size(); ++field) {
    preamble.Box.push_back(ParseNumber(row.Fields[field]).value_or(0));
  }
  return IsBox(preamble.Box) ? std::optional(preamble) : std::nullopt;
}

enum class Likeness { Row, Doubtful, Box };

/// A line as wide as the rows is a box only above reals that lie within its size.
Likeness LikenessOf(const Preamble& preamble, Separator separator) {
  RowScanner scanner(preamble.Rows, separator);
  const auto [least, most] = std::minmax_element(preamble.Box.begin(), preamble.Box.end());
  const double size = std::max(-*least, *most);
  const auto isInside = [size](std::string_view field) {
    return std::abs(ParseNumber(field).value_or(0)) <= size;
  };
  std::size_t rows = 0;
  std::size_t full = 0;
  std::size_t alike = 0;
  std::size_t reals = 0;
  bool areInside = true;
  for (Row row; rows < std::min(preamble.Count, SampleSize) && scanner.ReadRow(row); ++rows) {
    if (row.Fields.size() < 3) {
      continue;
    }
    ++full;
    alike += row.Fields.size() == preamble.Width ? 1 : 0;
    reals += ParseCount(row.Fields[0]) ? 0 : 1;
    areInside &= std::all_of(row.Fields.begin(), row.Fields.begin() + 3, isInside);
  }
  if (full < 2) {
    return Likeness::Row;
  }
  if (2 * alike < full) {
    return Likeness::Box;
  }
  return areInside && 2 * reals > full ? Likeness::Doubtful : Likeness::Row;
}

/// From the first row that is meant to hold values.
Span FromValues(TextFile& file, const Layout& shape, Span span) {
  return Search(file, span, [&](std::string_view lines) {
    RowScanner scanner(lines, shape.Parting);
    for (Row row; scanner.ReadRow(row);) {
      if (!shape.Skips(row)) {
        return lines.substr(row.Text.data() - lines.data());
      }
    }
    return std::string_view();
  });
}

} // namespace

std::vector<Span> FindBoxedTables(TextFile& file, const Frame& first, Warnings& warnings) {
  const Layout& shape = first.Shape;
  const std::size_t start = first.Count ? first.CountOffset : first.Rows.Begin;
  const auto top = PreambleOf(HoldSample(file, {start, file.Size()}), shape.Parting);
  const Likeness likeness = top ? LikenessOf(*top, shape.Parting) : Likeness::Row;
  // Under a header, only too many numbers cannot be a row.
  if (likeness == Likeness::Row ||
      (!shape.Headings.empty() && !shape.MayBeTitle && top->Width <= shape.Width)) {
    return {};
  }
  std::vector<Span> tables;
  for (Span rest{start, file.Size()}; !rest.IsEmpty();) {
    const auto preamble = PreambleOf(file.HoldLines(rest, 2), shape.Parting);
    if (!preamble || preamble->Box.size() != top->Box.size()) {
      return {};
    }
    const Span rows{file.OffsetOf(preamble->Rows), rest.End};
    const Span last = AfterLines(file, FromValues(file, shape, rows), preamble->Count - 1);
    if (FromValues(file, shape, last).IsEmpty()) {
      if (tables.empty() || likeness == Likeness::Doubtful) {
        return {};
      }
      warnings.push_back(CutOffWarning(file, rest.Begin));
      break;
    }
    const Span after = AfterLines(file, last, 1);
    tables.push_back({rows.Begin, after.Begin});
    rest = FromValues(file, shape, after);
  }
  if (likeness == Likeness::Doubtful) {
    warnings.push_back(file.Where(start) +
                       "the numbers at the top were taken for a count and a box, though they are "
                       "as many as in a row. If they are a point, put a header above them.");
  }
  return tables;
}

} // namespace vtkOctant
