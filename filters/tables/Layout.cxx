#include "tables/Layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "execution/error.h"
#include "tables/Header.h"
#include "tables/Text.h"
#include "tables/TextFile.h"

namespace vtkOctant {
namespace {

using Need = TableColumn::Need;

/// Of those that serve equally well, the first wins.
constexpr std::array<Separator, 5> Separators{{{'\t'}, {';'}, {','}, {' ', true}, {' '}}};
/// Aligned numbers may fill their columns further down, and leave a single space.
constexpr std::array<Separator, 5> OpenSeparators{{{'\t'}, {';'}, {','}, {' '}, {' ', true}}};

/// The separator of Excel's first line "sep=;", if there is one.
std::optional<Separator> DeclaredSeparator(std::string_view text) {
  const std::size_t start = text.substr(0, 1) == "\"" ? 1 : 0;
  if (text.size() > start + 4 && LowerCase(text.substr(start, 4)) == "sep=") {
    return Separator{text[start + 4]};
  }
  return std::nullopt;
}

/// Also none, and the rule of dashes that may stand in its place.
bool IsUnit(std::string_view field) {
  field = Bare(field);
  return field.find_first_not_of("-=") == std::string_view::npos || IsLengthUnit(field) ||
         field.front() == '[' || field.front() == '(' || field.substr(0, 2) == "1/";
}

bool HoldsUnits(const Row& row) {
  return std::all_of(row.Fields.begin(), row.Fields.end(), IsUnit);
}

/// Without a start such as "# Columns: ".
std::string_view AfterCaption(std::string_view line) {
  const std::size_t end = line.find_first_of(":[(");
  return end != std::string_view::npos && line.substr(end, 2) == ": " ? line.substr(end + 2) : line;
}

bool HasLetter(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte >= 'A'; });
}

std::size_t CountNumbers(const Row& row) {
  return std::count_if(row.Fields.begin(), row.Fields.end(), IsNumber);
}

/// Whether a row is too unlike a `typical` row of values to be a faulty one.
bool IsTitle(const Row& row, const Row& typical) {
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (std::size_t field = 0; field < std::min(row.Fields.size(), typical.Fields.size()); ++field) {
    if (IsNumber(typical.Fields[field]) && !IsEmpty(row.Fields[field])) {
      ++(IsNumber(row.Fields[field]) ? numbers : words);
    }
  }
  if (row.Fields.size() != typical.Fields.size()) {
    return words > 0 || numbers < 2;
  }
  return words > numbers || (words == numbers && !IsNumber(row.Fields[0]));
}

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
bool IsWordy(std::string_view line) {
  return std::count_if(line.begin(), line.end(), [](char letter) {
           return HasLetter({&letter, 1});
         }) > 2;
}

/// As pandas heads unnamed columns beside its index.
bool NumbersColumns(const Row& row) {
  bool does = row.Fields.size() > 2 && IsEmpty(row.Fields[0]);
  for (std::size_t field = 1; does && field < row.Fields.size(); ++field) {
    does = ParseCount(row.Fields[field]) == field - 1;
  }
  return does;
}

/// "a, b and c", of the columns that have a position.
std::string ListOf(const TableColumns& columns) {
  std::string list;
  std::string last;
  for (const TableColumn& column : columns) {
    if (column.Presence != Need::OnlyIfNamed) {
      list += (list.empty() ? "" : ", ") + last;
      last = column.Names[0];
    }
  }
  return list.empty() ? last : list + " and " + last;
}

/// The start of a table, as it reads with one separator.
class Reading {
public:
  Reading(std::string_view text, Separator separator, const TableColumns& columns, bool open)
      : Columns(columns) {
    this->Found.IsOpen = open;
    this->Found.Parting = separator;
    RowScanner scanner(text, separator);
    Row row;
    for (std::size_t count = 0; count < SampleSize && scanner.ReadRowOrComment(row);) {
      row.IsComment = row.IsComment || (open && IsRemark(row));
      this->Rows.push_back(row);
      count += row.IsComment ? 0 : 1;
    }
    this->FindValues();
    const auto first = open ? this->FindOpenColumns() : this->FindColumns();
    const std::size_t start =
        first == this->Rows.end() ? text.size() : first->Text.data() - text.data();
    this->Found.Top = text.substr(0, start);
    this->Found.Body = text.substr(start);
    for (auto above = this->Rows.cbegin(); above != first; ++above) {
      if (above->IsComment || (CountNumbers(*above) < above->Fields.size())) {
        this->Found.TopLines.emplace_back(above->Text);
      }
    }
    if (this->Problem.empty()) {
      this->Survey(first);
    }
  }

  auto Merit() const {
    return std::tuple(this->Found.FittingRows, this->NamedCount,
                      this->Found.IsOpen ? this->NumberCount : this->Found.Width);
  }

  const Layout& Unchecked() const { return this->Found; }

  bool HasJustItsColumns() const {
    return this->NamedCount == this->Columns.size() && this->Found.Width == this->NamedCount;
  }

  const Layout& Result(const std::string& fileName) const {
    if (this->Found.Body.empty()) {
      throw octant::Error(fileName + " has no rows of " + ListOf(this->Columns) + ".");
    }
    if (!this->Problem.empty()) {
      throw octant::Error(AtLine(fileName, this->ProblemLine) + this->Problem);
    }
    return this->Found;
  }

private:
  using RowAt = std::vector<Row>::const_iterator;

  /// Whether a row has a value for each required column, in any order.
  bool HoldsValues(const Row& row) const {
    std::vector<std::string_view> unused = row.Fields;
    std::size_t anyText = 0;
    for (const TableColumn& column : this->Columns) {
      if (column.Presence == Need::Required && column.Holds == nullptr) {
        ++anyText;
      } else if (column.Presence == Need::Required) {
        const auto value = std::find_if(unused.begin(), unused.end(), column.Holds);
        if (value == unused.end()) {
          return false;
        }
        unused.erase(value);
      }
    }
    return !row.IsComment && unused.size() >= anyText;
  }

  void FindValues() {
    this->NextWithValues.assign(this->Rows.size() + 1, this->Rows.size());
    for (std::size_t row = this->Rows.size(); row-- > 0;) {
      this->NextWithValues[row] =
          this->HoldsValues(this->Rows[row]) ? row : this->NextWithValues[row + 1];
    }
  }

  RowAt NextValues(RowAt from) const {
    return this->Rows.begin() + this->NextWithValues[from - this->Rows.begin()];
  }

  bool HasValues(RowAt row) const { return this->NextValues(row) == row; }

  RowAt NextRow(RowAt from) const {
    return std::find_if(from, this->Rows.end(), [](const Row& row) { return !row.IsComment; });
  }

  /// Of the columns that can tell, how many find their kind of value in a row, and how many
  /// another.
  std::pair<int, int> Agreement(const Row& row) const {
    std::pair<int, int> counts;
    for (std::size_t column = 0; column < this->Columns.size(); ++column) {
      const std::size_t place = this->Found.Places[column];
      if (this->Columns[column].Holds != nullptr && place < row.Fields.size()) {
        ++(this->Columns[column].Holds(row.Fields[place]) ? counts.first : counts.second);
      }
    }
    return counts;
  }

  /// Whether so many names suit the values below a row. In an open table the first may be faulty.
  bool SuitsValues(std::size_t count, RowAt row) const {
    const auto values = this->NextValues(row);
    return values != this->Rows.end() &&
           (count == values->Fields.size() || (this->Found.IsOpen && count == this->Found.Width));
  }

  /// Whether the rows below a header start with a field that it lacks, and that names or numbers
  /// them, as R's write.table has it.
  bool LacksRowNames(const Header& header, RowAt row) const {
    const auto first = this->NextValues(row);
    if (!this->Found.IsOpen || row->IsComment || first == this->Rows.end() ||
        first->Fields.size() != header.Names.size() + 1 ||
        (header.NamedCount < 2 && !IsQuoted(row->Fields[0]) && !NumberedStem(header.Names))) {
      return false;
    }
    auto last = first;
    while (last != this->Rows.end() && this->HasValues(last)) {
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

  Header Split(RowAt row, std::string_view line, Separator separator) const {
    Header header(line, separator, this->Columns);
    if (this->LacksRowNames(header, row)) {
      header.PrependUnnamed();
    }
    return header;
  }

  /// A comment, or any header of an open table, may part its names otherwise than the rows do.
  /// Then, and between blanks, any prose would pass for names, so they must be as many as the
  /// values below.
  std::optional<Header> HeaderIn(RowAt row) const {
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

  /// The row that names the most columns; of equals, the last before its values.
  RowAt FindHeader() const {
    const auto firstValues = this->NextValues(this->Rows.begin());
    auto best = this->Rows.end();
    std::pair<bool, std::size_t> bestRank;
    for (auto row = this->Rows.begin(); row != this->Rows.end(); ++row) {
      // Splitting a header is slow, and one that names two columns has a letter.
      if (this->HasValues(row) || (row->IsComment && row > firstValues) || !HasLetter(row->Text)) {
        continue;
      }
      const std::optional<Header> header = this->HeaderIn(row);
      if (!header || header->NamedCount < 2) {
        continue;
      }
      const std::pair rank(!row->IsComment, header->NamedCount);
      if (rank > bestRank || (rank == bestRank && row < this->NextValues(best))) {
        best = row;
        bestRank = rank;
      }
    }
    return best;
  }

  void Object(const Row& row, const std::string& problem) {
    this->ProblemLine = row.Line;
    this->Problem = problem;
  }

  /// Returns the first row of values.
  RowAt UseHeader(RowAt row, Header header) {
    header.PlaceUnnamed(this->Columns);
    this->NamedCount = header.NamedCount;
    this->Found.Places = header.Places;
    this->Found.Width = header.Names.size();
    if (!header.Repeated.empty()) {
      this->Object(*row, "two columns are named " + header.Repeated + ". Rename one of them.");
    } else if (const TableColumn* missing = header.Missing(this->Columns)) {
      this->Object(*row, "no column is named " + std::string(missing->Names[0]) +
                             ". Name the columns " + ListOf(this->Columns) + ".");
    }
    return this->BelowHeader(row);
  }

  RowAt BelowHeader(RowAt header) const {
    const auto first = this->NextRow(header + 1);
    return first != this->Rows.end() && HoldsUnits(*first) ? this->NextRow(first + 1) : first;
  }

  /// The columns take the fields that are not empty, in order. False if some are left over.
  bool PlaceByPosition(const Row& row) {
    this->Found.Places.assign(this->Columns.size(), Layout::Absent);
    this->Found.Width = row.Fields.size();
    std::size_t column = 0;
    for (std::size_t field = 0; field < row.Fields.size(); ++field) {
      if (Bare(row.Fields[field]).empty()) {
        continue;
      }
      if (column == this->Columns.size() || this->Columns[column].Presence == Need::OnlyIfNamed) {
        return false;
      }
      this->Found.Places[column++] = field;
    }
    return true;
  }

  /// Returns the first row of values.
  RowAt FindColumns() {
    if (const auto row = this->FindHeader(); row != this->Rows.end()) {
      return this->UseHeader(row, *this->HeaderIn(row));
    }
    auto first = this->NextValues(this->Rows.begin());
    if (first == this->Rows.end()) {
      return first;
    }
    if (!this->PlaceByPosition(*first)) {
      this->Object(*first, "there are " + std::to_string(first->Fields.size()) +
                               " columns. Add a header that names " + ListOf(this->Columns) +
                               ", or put names that hold the separator in quotes.");
    }
    // Rows just above may be faulty values, which must not pass for a title, or a header in words
    // that are not known.
    for (auto row = first; row != this->Rows.begin();) {
      if ((--row)->IsComment) {
        continue;
      }
      const auto [agreeing, differing] = this->Agreement(*row);
      if (row->Fields.size() > 1 && agreeing > 0 && agreeing >= differing) {
        first = row;
        continue;
      }
      const std::optional<Header> header = this->HeaderIn(row);
      if (header && header->NamedCount > 0 && header->Names.size() == this->Found.Width) {
        this->Problem.clear();
        return this->UseHeader(row, *header);
      }
      break;
    }
    return first;
  }

  /// The last row of values with the commonest width; of equally common widths, the first.
  RowAt TypicalRow() const {
    std::map<std::size_t, std::size_t> counts;
    auto typical = this->NextValues(this->Rows.begin());
    for (auto row = typical; row != this->Rows.end(); row = this->NextValues(row + 1)) {
      const std::size_t count = ++counts[row->Fields.size()];
      if (row->Fields.size() == typical->Fields.size() || count > counts[typical->Fields.size()]) {
        typical = row;
      }
    }
    return typical;
  }

  /// Returns the first row of values.
  RowAt UseOpenHeader(RowAt row, const Header& header) {
    this->NamedCount = header.NamedCount;
    this->Found.Places = header.Places;
    this->Found.Headings = header.Headings;
    this->Found.Width = header.Names.size();
    const auto first = this->BelowHeader(row);
    const bool isCount =
        first != this->Rows.end() && first->Fields.size() == 1 && ParseCount(first->Fields[0]);
    return isCount ? this->NextRow(first + 1) : first;
  }

  /// Takes the words just above the first values for a header, if they are as many.
  void UseUnknownNames(RowAt first) {
    auto row = first;
    do {
      if (row == this->Rows.begin()) {
        return;
      }
      --row;
    } while (!row->IsComment && (HoldsUnits(*row) || row->Fields.size() == 1));
    const std::optional<Header> header = this->HeaderIn(row);
    const auto isNumber = [](const Heading& heading) { return IsNumber(heading.Label); };
    if (header && header->Names.size() == this->Found.Width &&
        std::none_of(header->Headings.begin(), header->Headings.end(), isNumber)) {
      this->Found.Headings = header->Headings;
      this->Found.MayBeTitle = row->IsComment || this->Found.Parting.IsBlanks();
    }
  }

  /// Returns the first row of values.
  RowAt FindOpenColumns() {
    const auto typical = this->TypicalRow();
    if (typical != this->Rows.end()) {
      this->Found.Width = typical->Fields.size();
      this->NumberCount = CountNumbers(*typical);
    }
    if (const auto row = this->FindHeader(); row != this->Rows.end()) {
      return this->UseOpenHeader(row, *this->HeaderIn(row));
    }
    if (typical == this->Rows.end()) {
      return typical;
    }
    for (std::size_t field = 0; this->Found.Places.size() < this->Columns.size(); ++field) {
      if (IsNumber(typical->Fields[field])) {
        this->Found.Places.push_back(field);
      }
    }
    const auto first = std::find_if(this->Rows.cbegin(), typical, [&](const Row& row) {
      return !row.IsComment && !IsTitle(row, *typical);
    });
    if (first != typical && NumbersColumns(*first)) {
      return this->UseOpenHeader(first, {first->Text, this->Found.Parting, this->Columns});
    }
    this->UseUnknownNames(first);
    return first;
  }

  /// Counts the rows that fit, and takes the decimal mark from a number that leaves no doubt.
  void Survey(RowAt first) {
    char sure = 0;
    char doubtful = '.';
    for (auto row = first; row != this->Rows.end(); ++row) {
      if (!this->HasValues(row) || !this->Found.Admits(*row) || this->Agreement(*row).second > 0) {
        continue;
      }
      ++this->Found.FittingRows;
      for (const std::string_view field : row->Fields) {
        const std::size_t mark = field.find_first_of(".,");
        if (sure == 0 && mark != std::string_view::npos && IsNumber(field)) {
          (LooksGrouped(field) ? doubtful : sure) = field[mark];
        }
      }
    }
    // Spreadsheets write semicolons because the comma is taken.
    this->Found.DecimalMark = sure != 0 ? sure : this->Found.Parting.Mark == ';' ? doubtful : '.';
  }

  const TableColumns& Columns;
  std::vector<Row> Rows;
  /// By row, the first from there on that has values.
  std::vector<std::size_t> NextWithValues;
  Layout Found;
  std::size_t NamedCount = 0;
  /// In a typical row of an open table.
  std::size_t NumberCount = 0;
  /// Why the columns cannot be told apart, or empty.
  std::string Problem;
  std::size_t ProblemLine = 0;
};

Reading BestReading(std::string_view text, const TableColumns& columns, bool open = false) {
  if (const std::optional<Separator> declared = DeclaredSeparator(text)) {
    return {text, *declared, columns, open};
  }
  std::vector<Reading> readings;
  readings.reserve(Separators.size());
  for (const Separator separator : open ? OpenSeparators : Separators) {
    readings.emplace_back(text, separator, columns, open);
  }
  const auto isWorse = [](const Reading& a, const Reading& b) { return a.Merit() < b.Merit(); };
  return *std::max_element(readings.begin(), readings.end(), isWorse);
}

} // namespace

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

Layout FindLayout(std::string_view text, const TableColumns& columns, const std::string& fileName) {
  return BestReading(text, columns).Result(fileName);
}

Layout FindOpenLayout(std::string_view text, const TableColumns& columns) {
  return BestReading(text, columns, true).Unchecked();
}

bool HasJustColumns(std::string_view text, const TableColumns& columns) {
  return BestReading(text, columns).HasJustItsColumns();
}

} // namespace vtkOctant
