#include "particles/Xyz.h"

#include <algorithm>
#include <cmath>

#include "particles/Vocabulary.h"
#include "support/Text.h"
#include "tables/FindLayout.h"
#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

Row FirstRowOf(std::string_view text, char mark = ' ') {
  Row row;
  RowScanner(text, {mark}).ReadRow(row);
  return row;
}

bool HasPosition(const Row& row) {
  return row.Fields.size() >= 4 && std::all_of(&row.Fields[1], &row.Fields[1] + 3, IsNumber);
}

bool StartsWithSymbol(const Row& row) { return HasPosition(row) && !IsNumber(row.Fields[0]); }

/// Whether the first rows are an atomic number and three numbers with a decimal point.
bool StartWithAtomicNumbers(std::string_view rows, std::size_t count) {
  constexpr std::size_t heaviest = 118;
  const auto hasPoint = [](std::string_view field) {
    return field.find('.') != std::string_view::npos;
  };
  RowScanner scanner(rows, {' '});
  Row row;
  for (std::size_t index = 0; index < std::min(count, SampleSize) && scanner.ReadRow(row);
       ++index) {
    const std::size_t number = ParseCount(row.Fields[0]).value_or(0);
    if (number == 0 || number > heaviest || row.Fields.size() != 4 ||
        !std::all_of(row.Fields.begin() + 1, row.Fields.end(), hasPoint)) {
      return false;
    }
  }
  return !row.Fields.empty();
}

/// The value after a key, such as "time", and a = or a colon. It is a word, or is in quotes.
std::string_view ValueOf(std::string_view key, std::string_view comment) {
  const std::string lower = " " + LowerCase(comment);
  const std::size_t start = lower.find(" " + std::string(key));
  const std::size_t mark =
      start == std::string::npos ? start : comment.find_first_not_of(' ', start + key.size());
  if (mark == std::string::npos || (comment[mark] != '=' && comment[mark] != ':')) {
    return {};
  }
  const Row rest = FirstRowOf(comment.substr(mark + 1));
  const std::string_view value = rest.Fields.empty() ? "" : Bare(rest.Fields[0]);
  return value.substr(0, value.find_last_not_of(",;") + 1);
}

std::vector<double> NumbersOf(std::string_view key, std::string_view comment) {
  std::vector<double> numbers;
  for (const std::string_view field : FirstRowOf(ValueOf(key, comment)).Fields) {
    if (const auto number = ParseNumber(field); number && std::isfinite(*number)) {
      numbers.push_back(*number);
    }
  }
  return numbers;
}

std::optional<double> NumberOf(std::string_view key, std::string_view comment) {
  const std::vector<double> numbers = NumbersOf(key, comment);
  return numbers.size() == 1 ? std::optional(numbers[0]) : std::nullopt;
}

/// From "species:S:1:pos:R:3": names, each with its type and its number of columns.
std::vector<Heading> HeadingsOf(std::string_view properties) {
  constexpr std::size_t mostColumns = 1 << 12;
  const std::vector<std::string_view> words = FirstRowOf(properties, ':').Fields;
  std::vector<Heading> headings;
  for (std::size_t word = 0; word + 2 < words.size(); word += 3) {
    const std::string label = words[word] == "species" ? "Element" : AsUtf8(words[word]);
    const std::size_t count = std::min(ParseCount(words[word + 2]).value_or(0), mostColumns);
    for (std::size_t part = 0; part < count && headings.size() <= mostColumns; ++part) {
      headings.push_back({count == 1 ? label : label + ":" + std::to_string(part), {}});
    }
  }
  return headings;
}

std::optional<SimulationBox> BoxOf(std::string_view comment) {
  const std::vector<double> edges = NumbersOf("lattice", comment);
  if (edges.size() != 9) {
    return std::nullopt;
  }
  SimulationBox box;
  if (const std::vector<double> origin = NumbersOf("origin", comment); origin.size() == 3) {
    box.Origin = {origin[0], origin[1], origin[2]};
  }
  const std::vector<std::string_view> flags = FirstRowOf(ValueOf("pbc", comment)).Fields;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.Edges[axis] = {edges[3 * axis], edges[3 * axis + 1], edges[3 * axis + 2]};
    box.IsPeriodic[axis] = flags.size() != 3 || flags[axis].find_first_of("Tt1") == 0;
  }
  return box;
}

} // namespace

std::optional<std::size_t> CountAtTop(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  const std::string_view line = TakeLine(text);
  // A spreadsheet fills the line up with separators.
  return ParseCount(line.substr(0, line.find_last_not_of(",;\t ") + 1));
}

bool IsXyz(TextFile& file) {
  const std::string_view text = HoldSample(file, file.All());
  const std::optional<std::size_t> count = CountAtTop(text);
  if (!count) {
    return false;
  }
  std::string_view rows = AfterLines(text.substr(text.find_first_not_of(" \t\r\n")), 1);
  const std::string_view comment = TakeLine(rows);
  const Row first = FirstRowOf(rows);
  // LAMMPS writes this comment, and numbers for the elements.
  const bool isFromLammps = (*count == 0 || HasPosition(first)) &&
                            (Bare(comment) == "Atoms" || StartsWith(Bare(comment), "Atoms."));
  if (isFromLammps || !ValueOf("properties", comment).empty()) {
    return true;
  }
  if (!StartsWithSymbol(first) && !StartWithAtomicNumbers(rows, *count)) {
    return false;
  }
  if (HasPosition(FirstRowOf(comment))) {
    // It is a comment, and not the first row, if there is a line to spare.
    std::string_view last = file.HoldLines(
        AfterLines(file, {file.OffsetOf(rows), file.Size()}, std::max<std::size_t>(*count, 1) - 1));
    return HasPosition(FirstRowOf(TakeLine(last)));
  }
  const Layout table = FindOpenLayout(text, AxisColumns());
  return table.Headings.empty() || table.MayBeTitle;
}

std::optional<double> XyzTime(TextFile& file, Span step) {
  std::string_view text = AfterLines(file.HoldLines(step, 1), 1);
  const std::string_view comment = TakeLine(text);
  const std::optional<double> number = NumberOf("timestep", comment);
  return number ? number : NumberOf("time", comment);
}

Frame XyzFrame(TextFile& file, Span step) {
  std::string_view text = HoldSample(file, step);
  Frame frame;
  frame.Format = ParticleFormat::Xyz;
  frame.Count = CountAtTop(TakeLine(text));
  frame.CountOffset = step.Begin;
  const std::string_view comment = TakeLine(text);
  frame.Box = BoxOf(comment);
  frame.Number = NumberOf("timestep", comment);
  frame.Time = NumberOf("time", comment);
  frame.Rows = {file.OffsetOf(text), step.End};

  Layout& shape = frame.Shape;
  shape.Parting = {' '};
  shape.IsOpen = true;
  shape.Body = text;
  shape.Headings = HeadingsOf(ValueOf("properties", comment));
  shape.Width = shape.Headings.empty() ? std::max<std::size_t>(FirstRowOf(text).Fields.size(), 4)
                                       : shape.Headings.size();
  return frame;
}

} // namespace vtkOctant
