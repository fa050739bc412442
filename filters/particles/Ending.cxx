#include "particles/Ending.h"

#include <algorithm>

#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

/// The rows whose last values show how long one should be.
constexpr std::size_t WitnessCount = 50;
/// They are sought in so much of a step's end, which holds the longest row.
constexpr std::size_t WitnessBytes = std::size_t{256} << 10;

/// The letters of a row's last value from the decimal point on, or all of them.
std::size_t TailLength(const Row& row) {
  const std::string_view value = row.Fields.back();
  const std::size_t point = value.rfind('.');
  return value.size() - (point == std::string_view::npos ? 0 : point);
}

std::vector<Row> LastRows(std::string_view rows, Separator separator) {
  const std::size_t count = CountLines(TrimEnd(rows));
  RowScanner scanner(AfterLines(rows, count - std::min(count, WitnessCount)), separator);
  std::vector<Row> last;
  for (Row row; scanner.ReadRow(row);) {
    last.push_back(row);
  }
  return last;
}

} // namespace

Ending EndingOf(TextFile& file, const Frame& frame, Span earlier) {
  const Span filled = TrimEnd(file, frame.Rows);
  if (frame.Count > 0 && AfterLines(file, filled, *frame.Count - 1).IsEmpty()) {
    return Ending::Cut;
  }
  if (filled.IsEmpty() || TrimEnd(file, frame.Rows, " \t").End > filled.End) {
    return Ending::Whole;
  }
  const std::string rows = file.Read(frame.Rows.Last(WitnessBytes));
  const std::vector<Row> own = LastRows(rows, frame.Shape.Parting);
  if (!own.empty() && frame.Shape.IsEndMark(own.back())) {
    return Ending::Whole;
  }
  if (own.empty() || !frame.Shape.Admits(own.back())) {
    return Ending::Cut;
  }
  const std::string earlierRows = file.Read(earlier.Last(WitnessBytes));
  std::vector<Row> witnesses = LastRows(earlierRows, frame.Shape.Parting);
  witnesses.insert(witnesses.end(), own.begin(), own.end() - 1);
  const auto isAlike = [&](const Row& row) { return TailLength(row) == TailLength(own.back()); };
  const bool isLikeOthers =
      !witnesses.empty() && std::all_of(witnesses.begin(), witnesses.end(), isAlike);
  return isLikeOthers || rows.back() == ' ' ? Ending::Whole : Ending::Doubtful;
}

std::string CutOffWarning(const TextFile& file, std::size_t step, bool isKept) {
  return file.Where(step) +
         (isKept ? "the step that starts here has no line end after its last number, which may "
                   "be cut off."
                 : "the step that starts here is cut off, and was left out.") +
         " If the file is still being written, use Reload Files later.";
}

} // namespace vtkOctant
