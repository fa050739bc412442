#include "tables/Rows.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "tables/Bytes.h"
#include "tables/Decimal.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

constexpr std::string_view NoBreakSpace = "\xC2\xA0";
constexpr std::string_view MinusSign = "\xE2\x88\x92";

bool IsBlank(char letter) { return letter == ' ' || letter == '\t'; }

bool DropPrefix(std::string_view& text, std::string_view prefix) {
  const bool found = StartsWith(text, prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

bool DropSuffix(std::string_view& text, std::string_view suffix) {
  const bool found =
      text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
  text.remove_suffix(found ? suffix.size() : 0);
  return found;
}

/// Whether a text starts with what a spreadsheet writes for a formula that failed.
bool StartsWithErrorCell(std::string_view text) {
  constexpr std::array cells{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::any_of(cells.begin(), cells.end(),
                     [&](const char* cell) { return StartsWith(text, cell); });
}

} // namespace

bool RowScanner::EndsField(const char* at) const {
  if (at == this->End || IsLineEnd(*at)) {
    return true;
  }
  if (!this->Parting.IsBlanks()) {
    return *at == this->Parting.Mark;
  }
  return *at == '\t' ||
         (*at == ' ' && (!this->Parting.WideGaps || at + 1 == this->End || IsBlank(at[1])));
}

void RowScanner::SkipPadding() {
  while (this->Next != this->End && this->Parting.IsPadding(*this->Next)) {
    ++this->Next;
  }
}

/// Where files were joined, the end of one and the start of the next leave these.
void RowScanner::SkipFileMarks() {
  while (this->Next != this->End && *this->Next == ControlZ) {
    ++this->Next;
  }
  this->Next += StartsWith(this->Rest(), ByteOrderMark) ? ByteOrderMark.size() : 0;
}

void RowScanner::SkipToLineEnd() { this->Next = std::find_if(this->Next, this->End, IsLineEnd); }

/// Empty, and reads nothing, unless the quote at the start is closed at the end of a field.
std::string_view RowScanner::ReadQuotedField() {
  const char* close = std::find(this->Next + 1, this->End, '"');
  while (this->End - close >= 2 && close[1] == '"') {
    close = std::find(close + 2, this->End, '"');
  }
  if (close == this->End) {
    return {};
  }
  const char* after = close + 1;
  while (!this->EndsField(after) && *after == ' ') {
    ++after;
  }
  if (!this->EndsField(after) && *after != '#') {
    return {};
  }
  const std::string_view field(this->Next, close + 1 - this->Next);
  for (const char* at = this->Next; at != close; ++at) {
    this->Line += *at == '\n' || (*at == '\r' && at[1] != '\n') ? 1 : 0;
  }
  this->Next = after;
  return field;
}

std::string_view RowScanner::ReadPlainField() {
  const char* first = this->Next;
  const char* last = first;
  const char mark = this->Parting.Mark;
  // Only the mark, blanks, line ends and # can end a field, and all but the mark come before $.
  while (last != this->End && static_cast<unsigned char>(*last) > '#' && *last != mark) {
    ++last;
  }
  for (; !this->EndsField(last); ++last) {
    // A row never starts with a # and a space, so there is a letter before them.
    if (*last == '#' && this->End - last >= 2 && last[1] == ' ' && IsBlank(last[-1])) {
      break;
    }
  }
  this->Next = last;
  while (last != first && IsBlank(last[-1])) {
    --last;
  }
  return {first, static_cast<std::size_t>(last - first)};
}

void RowScanner::ReadFields(Row& row) {
  row.Written = 1;
  while (this->Next != this->End && !IsLineEnd(*this->Next)) {
    std::string_view field = *this->Next == '"' ? this->ReadQuotedField() : std::string_view();
    if (field.empty()) {
      field = this->ReadPlainField();
    }
    row.Fields.emplace_back(field.data(), field.size());
    if (this->Next == this->End || IsLineEnd(*this->Next)) {
      break;
    }
    if (*this->Next == '#') {
      this->SkipToLineEnd();
      break;
    }
    ++this->Next;
    ++row.Written;
    this->SkipPadding();
  }
  while (!row.Fields.empty() && IsEmpty(row.Fields.back())) {
    row.Fields.pop_back();
  }
}

bool RowScanner::ReadRowOrComment(Row& row) {
  while (this->Next != this->End) {
    this->SkipFileMarks();
    const char* first = this->Next;
    row.Line = this->Line;
    row.Fields.clear();
    this->SkipPadding();
    if (this->Next != this->End && *this->Next == '#' && !StartsWithErrorCell(this->Rest())) {
      this->SkipToLineEnd();
      row.IsComment = true;
    } else {
      this->ReadFields(row);
      // A spreadsheet puts a comment in quotes if it holds the separator.
      row.IsComment = row.Fields.size() == 1 && row.Fields[0].substr(0, 2) == "\"#";
    }
    row.Text = {first, static_cast<std::size_t>(this->Next - first)};
    if (this->Next != this->End) {
      const bool isPair =
          this->End - this->Next >= 2 && *this->Next == '\r' && this->Next[1] == '\n';
      this->Next += isPair ? 2 : 1;
      ++this->Line;
    }
    if (row.IsComment || !row.Fields.empty()) {
      return true;
    }
  }
  return false;
}

bool RowScanner::ReadRow(Row& row) {
  while (this->ReadRowOrComment(row)) {
    if (!row.IsComment) {
      return true;
    }
  }
  return false;
}

std::string_view Unwrapped(std::string_view field) {
  if (IsQuoted(field)) {
    field = field.substr(1, field.size() - 2);
  }
  const auto isSpace = [](char letter) { return IsBlank(letter) || IsLineEnd(letter); };
  do {
    while (!field.empty() && isSpace(field.front())) {
      field.remove_prefix(1);
    }
    while (!field.empty() && isSpace(field.back())) {
      field.remove_suffix(1);
    }
  } while (DropPrefix(field, NoBreakSpace) || DropSuffix(field, NoBreakSpace));
  return field;
}

std::string TextOf(std::string_view field) {
  std::string text(Bare(field));
  if (IsQuoted(field)) {
    for (auto at = text.find("\"\""); at != std::string::npos; at = text.find("\"\"", at + 1)) {
      text.erase(at, 1);
    }
  }
  return text;
}

std::optional<double> ParsePlainNumber(std::string_view field) {
  double value = 0;
  const char* end = field.data() + field.size();
  return !field.empty() && ReadDecimal(field.data(), end, '.', value) == end ? std::optional(value)
                                                                             : std::nullopt;
}

std::optional<std::size_t> ParseCount(std::string_view field) {
  field = Bare(field);
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  return error == std::errc() && end == field.data() + field.size() ? std::optional(value)
                                                                    : std::nullopt;
}

std::optional<double> ParseNumber(std::string_view field) {
  field = Bare(field);
  std::array<char, 64> respelled;
  if (field.empty() || field.size() > respelled.size()) {
    return ParsePlainNumber(field);
  }
  // A comma at either end is a separator that was not split at.
  if (field.front() == ',' || field.back() == ',') {
    return std::nullopt;
  }
  char* last = respelled.data();
  if (field.front() == MinusSign.front() && DropPrefix(field, MinusSign)) {
    *last++ = '-';
  } else if (field.front() == '+' && !StartsWith(field, "+-")) {
    field.remove_prefix(1);
  }
  last = std::transform(field.begin(), field.end(), last, [](char letter) {
    return letter == ',' ? '.' : letter == 'D' || letter == 'd' ? 'e' : letter;
  });
  return ParsePlainNumber({respelled.data(), static_cast<std::size_t>(last - respelled.data())});
}

bool LooksGrouped(std::string_view field) {
  field = Bare(field);
  if (!field.empty() && (field.front() == '-' || field.front() == '+')) {
    field.remove_prefix(1);
  }
  if (field.size() < 5 || field.size() > 7 || field.front() == '0') {
    return false;
  }
  const char mark = field[field.size() - 4];
  return (mark == ',' || mark == '.') &&
         static_cast<std::size_t>(std::count_if(field.begin(), field.end(), IsDigit)) + 1 ==
             field.size();
}

} // namespace vtkOctant
