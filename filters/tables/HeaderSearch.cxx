#include "tables/HeaderSearch.h"

#include <algorithm>

#include "support/Text.h"

namespace vtkOctant {
namespace {

/// Without a start such as "# Columns: ".
std::string_view AfterCaption(std::string_view line) {
  const std::size_t end = line.find_first_of(":[(");
  return end != std::string_view::npos && line.substr(end, 2) == ": " ? line.substr(end + 2) : line;
}

} // namespace

/// Whether so many names suit the values below a row. In an open table the first may be faulty.
bool HeaderSearch::SuitsValues(std::size_t count, RowAt row) const {
  const auto values = this->Rows.NextValues(row);
  return values != this->Rows.End() &&
         (count == values->Fields.size() || (this->Found.IsOpen && count == this->Found.Width));
}

/// Whether the rows below a header start with a field that it lacks, and that names or numbers
/// them, as R's write.table has it.
bool HeaderSearch::LacksRowNames(const Header& header, RowAt row) const {
  const auto first = this->Rows.NextValues(row);
  if (!this->Found.IsOpen || row->IsComment || first == this->Rows.End() ||
      first->Fields.size() != header.Names.size() + 1 ||
      (header.NamedCount < 2 && !IsQuoted(row->Fields[0]) && !NumberedStem(header.Names))) {
    return false;
  }
  auto last = first;
  while (last != this->Rows.End() && this->Rows.HasValues(last)) {
    ++last;
  }
  const auto isNamed = [](const Row& values) {
    const std::string_view name = values.Fields[0];
    return !IsNumber(name) || (IsQuoted(name) && ParseCount(name));
  };
  // Bare numbers may as well be the first column that the header names, if that is an id.
  const std::size_t start = ParseCount(first->Fields[0]).value_or(Layout::Absent);
  const bool startsWithValue =
      NumberedStem(header.Names) || std::count(header.Places.begin(), header.Places.end(), 0) > 0;
  const auto countsUp = [&](const Row& values) {
    return ParseCount(values.Fields[0]) == start + (&values - &*first) &&
           (startsWithValue || ParseCount(values.Fields[1]) || !IsNumber(values.Fields[1]));
  };
  // Where nothing else changes, as along a chain of spheres, they are a coordinate.
  const auto differs = [&](const Row& values) {
    return !std::equal(values.Fields.begin() + 1, values.Fields.end(), first->Fields.begin() + 1,
                       first->Fields.end());
  };
  return std::all_of(first, last, isNamed) ||
         (start <= 1 && std::any_of(first, last, differs) && std::all_of(first, last, countsUp));
}

Header HeaderSearch::Split(RowAt row, std::string_view line, Separator separator) const {
  Header header(line, separator, this->Columns);
  if (this->LacksRowNames(header, row)) {
    header.PrependUnnamed();
  }
  return header;
}

std::optional<Header> HeaderSearch::HeaderIn(RowAt row) const {
  if (!row->IsComment && !this->Found.Parting.IsBlanks() &&
      (!this->Found.IsOpen || row->Fields.size() > 1)) {
    return this->Split(row, row->Text, this->Found.Parting);
  }
  const std::string_view line = this->Found.IsOpen ? AfterCaption(row->Text) : row->Text;
  for (const Separator separator : Separators) {
    Header header = this->Split(row, line, separator);
    if (this->SuitsValues(header.Names.size(), row) &&
        (row->IsComment || this->Found.IsOpen || separator.IsBlanks())) {
      return header;
    }
  }
  // Hardly any prose is mostly the names of columns, so it is the rows that are wrong.
  Header header(row->Text, {' '}, this->Columns);
  const bool isPlain = this->Found.IsOpen && !row->IsComment &&
                       header.NamedCount == this->Columns.size() &&
                       header.Names.size() < 2 * header.NamedCount;
  return isPlain ? std::optional(header) : std::nullopt;
}

RowAt HeaderSearch::BestRow() const {
  const auto firstValues = this->Rows.NextValues(this->Rows.Begin());
  auto best = this->Rows.End();
  std::pair<bool, std::size_t> bestRank;
  for (auto row = this->Rows.Begin(); row != this->Rows.End(); ++row) {
    // Splitting a header is slow, and one that names two columns has a letter.
    if (this->Rows.HasValues(row) || (row->IsComment && row > firstValues) ||
        CountLetters(row->Text) == 0) {
      continue;
    }
    const std::optional<Header> header = this->HeaderIn(row);
    if (!header || header->NamedCount < 2) {
      continue;
    }
    const std::pair rank(!row->IsComment, header->NamedCount);
    if (rank > bestRank || (rank == bestRank && row < this->Rows.NextValues(best))) {
      best = row;
      bestRank = rank;
    }
  }
  return best;
}

} // namespace vtkOctant
