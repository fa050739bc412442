#include "tables/Layout.h"

#include <algorithm>
#include <array>

#include "support/Text.h"
#include "tables/Header.h"

namespace vtkOctant {
namespace {

/// Whether two lines differ only in the case of their letters, and in those that are `ignored`.
bool SayTheSame(std::string_view first, std::string_view second, std::string_view ignored) {
  const auto hasMore = [ignored](std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(ignored), text.size()));
    return !text.empty();
  };
  for (; hasMore(first); first.remove_prefix(1), second.remove_prefix(1)) {
    if (!hasMore(second) || LowerCase(first[0]) != LowerCase(second[0])) {
      return false;
    }
  }
  return !hasMore(second);
}

/// Unlike the label that starts a row, such as P2.
bool IsWordy(std::string_view line) { return CountLetters(line) > 2; }

} // namespace

std::size_t CountNumbers(const Row& row) {
  return std::count_if(row.Fields.begin(), row.Fields.end(), IsNumber);
}

bool NumbersColumns(const Row& row) {
  bool does = row.Fields.size() > 2 && IsEmpty(row.Fields[0]);
  for (std::size_t field = 1; does && field < row.Fields.size(); ++field) {
    does = ParseCount(row.Fields[field]) == field - 1;
  }
  return does;
}

bool Layout::Repeats(const Row& row) const {
  const bool fits = this->Admits(row);
  // Titles differ in their dates and numbers, but in a header those may tell columns apart.
  const auto isSame = [&](const std::string& line) {
    const bool mayDiffer = !fits && IsWordy(line) && !NamesTime(line);
    return SayTheSame(line, row.Text, mayDiffer ? "\" \t0123456789" : "\" \t");
  };
  // A title that could be a row of values is one down there.
  return std::any_of(this->TopLines.begin(), this->TopLines.end(), isSame) &&
         (!fits || CountNumbers(row) < 2 || NumbersColumns(row));
}

bool NamesTime(std::string_view line) {
  constexpr std::array words{"step", "time", "frame", "iter", "cycle", "snapshot"};
  const std::string letters = NameIn(line);
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return letters.find(word) != std::string::npos; });
}

bool Layout::IsEndMark(const Row& row) const {
  constexpr std::array marks{"end", "eof", "eod", "enddata", "endofdata", "endoffile"};
  const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
  return this->Width > 1 && !row.IsComment &&
         std::none_of(row.Text.begin(), row.Text.end(), isDigit) &&
         std::find(marks.begin(), marks.end(), NameIn(row.Text)) != marks.end();
}

} // namespace vtkOctant
