#include "particles/Ending.h"

#include <algorithm>

#include "tables/Lines.h"

namespace vtkOctant {
namespace {

/// The rows whose last values show how long one should be.
constexpr std::size_t WitnessCount = 50;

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

Ending EndingOf(const Frame& frame, std::string_view earlier) {
  const std::string_view rows = frame.Shape.Body;
  const std::size_t count = CountLines(TrimEnd(rows));
  if (count < frame.Count.value_or(0)) {
    return Ending::Cut;
  }
  if (count == 0 || std::any_of(rows.begin() + TrimEnd(rows).size(), rows.end(), IsLineEnd)) {
    return Ending::Whole;
  }
  const std::vector<Row> own = LastRows(rows, frame.Shape.Parting);
  if (own.empty() || !frame.Shape.Admits(own.back())) {
    return Ending::Cut;
  }
  std::vector<Row> witnesses = LastRows(earlier, frame.Shape.Parting);
  witnesses.insert(witnesses.end(), own.begin(), own.end() - 1);
  const auto isAlike = [&](const Row& row) { return TailLength(row) == TailLength(own.back()); };
  const bool isLikeOthers =
      !witnesses.empty() && std::all_of(witnesses.begin(), witnesses.end(), isAlike);
  return isLikeOthers || rows.back() == ' ' ? Ending::Whole : Ending::Doubtful;
}

std::string CutOffWarning(const TextFile& file, std::string_view step, bool isKept) {
  return file.Where(step) +
         (isKept ? "the step that starts here has no line end after its last number, which may "
                   "be cut off."
                 : "the step that starts here is cut off, and was left out.") +
         " If the file is still being written, use Reload Files later.";
}

} // namespace vtkOctant
