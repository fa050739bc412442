#include "tables/Cursor.h"

#include "support/Text.h"
#include "tables/Bytes.h"
#include "tables/Header.h"
#include "tables/Lines.h"

namespace vtkOctant {

bool Cursor::NextRow() {
  while (this->Scanner.ReadRow(this->Current)) {
    if (this->Shape.IsEndMark(this->Current)) {
      this->CheckEnd();
    } else if (!this->Shape.Skips(this->Current)) {
      this->CheckWidth();
      return true;
    }
  }
  return false;
}

/// Rows after an END may be anything, unless they start a table as the first one did.
void Cursor::CheckEnd() const {
  constexpr std::size_t reach = 4096;
  const std::size_t offset = this->Offset + Before(this->Rows, this->Scanner.Rest()).size();
  const std::string after = this->File.Read(Span{offset, this->File.Size()}.First(reach));
  RowScanner scanner(after, this->Shape.Parting);
  for (Row row; scanner.ReadRowOrComment(row);) {
    if (this->Shape.Repeats(row) || StartsWith(row.Text, "ITEM:") ||
        (row.Fields.size() == 1 && ParseCount(row.Fields[0]))) {
      return;
    }
    if (!row.IsComment && !IsRemark(row) && !this->Shape.IsEndMark(row)) {
      throw octant::Error(this->Where() + Quoted(this->Current.Text) +
                          " ends the table, but more rows follow. Remove it, or them.");
    }
  }
}

void Cursor::CheckWidth() const {
  if (this->Shape.Admits(this->Current)) {
    return;
  }
  this->RefuseOtherHeader();
  if (NamesTime(this->Current.Text) && NamesTime(this->Shape.Top)) {
    throw octant::Error(this->Where() + Quoted(this->Current.Text) +
                        " seems to start another time step. Save a numbered file for each step, or "
                        "remove the line to join them.");
  }
  const std::size_t count = this->Current.Fields.size();
  throw octant::Error(this->Where() + "the row has " + std::to_string(count) +
                      (count == 1 ? " field" : " fields") + ", but the table " +
                      std::to_string(this->Shape.Width) + ". " +
                      (count < this->Shape.Width
                           ? "Fill in what is missing."
                           : "Give every column a name, and put quotes around any name or number "
                             "that holds the separator."));
}

void Cursor::RefuseOtherHeader() const {
  const std::vector<std::string_view>& fields = this->Current.Fields;
  const auto isInRow = [&](const Heading& heading) {
    const std::string name = NameIn(heading.Label);
    return std::any_of(fields.begin(), fields.end(), [&](std::string_view field) {
      return !name.empty() && NameIn(field.substr(0, field.find_first_of("[("))) == name;
    });
  };
  if (std::none_of(fields.begin(), fields.end(), IsNumber) &&
      std::count_if(this->Shape.Headings.begin(), this->Shape.Headings.end(), isInRow) >= 2) {
    throw octant::Error(this->Where() + "the header " + Quoted(this->Current.Text) +
                        " differs from the first. Join only tables with the same columns.");
  }
}

bool Cursor::HasValue(std::size_t place) const {
  return place < this->Current.Fields.size() && !IsEmpty(this->Current.Fields[place]);
}

std::string_view Cursor::Field(std::size_t place, std::string_view name) const {
  if (!this->HasValue(place)) {
    throw octant::Error(this->Where() + "the row " + Quoted(this->Current.Text) + " has no " +
                        std::string(name) +
                        ". Fill it in, or start the line with # to leave it out.");
  }
  return this->Current.Fields[place];
}

std::string Cursor::Describe(std::size_t place, std::string_view name) const {
  return this->Where() + "the " + std::string(name) + " " + Quoted(Bare(this->Field(place, name)));
}

std::string Cursor::Text(std::size_t place, std::string_view name) const {
  std::string text = TextOf(this->Field(place, name));
  if (!IsUtf8(text)) {
    throw octant::Error(this->Describe(place, name) + " shows that the file is not in UTF-8. " +
                        SaveAsUtf8);
  }
  return text;
}

double Cursor::CheckedNumber(std::size_t place, std::string_view name) const {
  const std::string_view field = this->Field(place, name);
  const std::optional<double> value = ParseNumber(field);
  if (!value) {
    this->RefuseOtherHeader();
    throw octant::Error(this->Describe(place, name) + " is not a number. Write one like 1234.5.");
  }
  if (LooksGrouped(field) && field.find(this->Shape.DecimalMark) == std::string_view::npos) {
    throw octant::Error(this->Describe(place, name) +
                        " may have a decimal mark or a thousands separator. Write all numbers "
                        "with a decimal point and no separators.");
  }
  return *value;
}

} // namespace vtkOctant
