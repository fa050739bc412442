#include "tables/FindLayout.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "execution/error.h"
#include "support/Text.h"
#include "tables/HeaderSearch.h"
#include "tables/TextFile.h"

namespace vtkOctant {
namespace {

using Need = TableColumn::Need;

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
      : Columns(columns), Rows(text, separator, columns, open) {
    this->Found.IsOpen = open;
    this->Found.Parting = separator;
    const auto first = open ? this->FindOpenColumns() : this->FindColumns();
    const std::size_t start =
        first == this->Rows.End() ? text.size() : first->Text.data() - text.data();
    this->Found.Top = text.substr(0, start);
    this->Found.Body = text.substr(start);
    for (auto above = this->Rows.Begin(); above != first; ++above) {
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
  HeaderSearch Headers() const { return {this->Rows, this->Columns, this->Found}; }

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
    return this->Rows.BelowHeader(row);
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
    if (const auto row = this->Headers().BestRow(); row != this->Rows.End()) {
      return this->UseHeader(row, *this->Headers().HeaderIn(row));
    }
    auto first = this->Rows.NextValues(this->Rows.Begin());
    if (first == this->Rows.End()) {
      return first;
    }
    if (!this->PlaceByPosition(*first)) {
      this->Object(*first, "there are " + std::to_string(first->Fields.size()) +
                               " columns. Add a header that names " + ListOf(this->Columns) +
                               ", or put names that hold the separator in quotes.");
    }
    // Rows just above may be faulty values, which must not pass for a title, or a header in words
    // that are not known.
    for (auto row = first; row != this->Rows.Begin();) {
      if ((--row)->IsComment) {
        continue;
      }
      const auto [agreeing, differing] = this->Agreement(*row);
      if (row->Fields.size() > 1 && agreeing > 0 && agreeing >= differing) {
        first = row;
        continue;
      }
      const std::optional<Header> header = this->Headers().HeaderIn(row);
      if (header && header->NamedCount > 0 && header->Names.size() == this->Found.Width) {
        this->Problem.clear();
        return this->UseHeader(row, *header);
      }
      break;
    }
    return first;
  }

  /// Returns the first row of values.
  RowAt UseOpenHeader(RowAt row, const Header& header) {
    this->NamedCount = header.NamedCount;
    this->Found.Places = header.Places;
    this->Found.Headings = header.Headings;
    this->Found.Width = header.Names.size();
    const auto first = this->Rows.BelowHeader(row);
    const bool isCount =
        first != this->Rows.End() && first->Fields.size() == 1 && ParseCount(first->Fields[0]);
    return isCount ? this->Rows.NextRow(first + 1) : first;
  }

  /// Takes the words just above the first values for a header, if they are as many.
  void UseUnknownNames(RowAt first) {
    auto row = first;
    do {
      if (row == this->Rows.Begin()) {
        return;
      }
      --row;
    } while (!row->IsComment && (HoldsUnits(*row) || row->Fields.size() == 1));
    const std::optional<Header> header = this->Headers().HeaderIn(row);
    const auto isNumber = [](const Heading& heading) { return IsNumber(heading.Label); };
    if (header && header->Names.size() == this->Found.Width &&
        std::none_of(header->Headings.begin(), header->Headings.end(), isNumber)) {
      this->Found.Headings = header->Headings;
      this->Found.MayBeTitle = row->IsComment || this->Found.Parting.IsBlanks();
    }
  }

  /// Returns the first row of values.
  RowAt FindOpenColumns() {
    const auto typical = this->Rows.TypicalRow();
    if (typical != this->Rows.End()) {
      this->Found.Width = typical->Fields.size();
      this->NumberCount = CountNumbers(*typical);
    }
    if (const auto row = this->Headers().BestRow(); row != this->Rows.End()) {
      return this->UseOpenHeader(row, *this->Headers().HeaderIn(row));
    }
    if (typical == this->Rows.End()) {
      return typical;
    }
    for (std::size_t field = 0; this->Found.Places.size() < this->Columns.size(); ++field) {
      if (IsNumber(typical->Fields[field])) {
        this->Found.Places.push_back(field);
      }
    }
    const auto first = std::find_if(this->Rows.Begin(), typical, [&](const Row& row) {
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
    for (auto row = first; row != this->Rows.End(); ++row) {
      if (!this->Rows.HasValues(row) || !this->Found.Admits(*row) ||
          this->Agreement(*row).second > 0) {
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
  Sample Rows;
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
