#include "tables/Cursor.h"

#include "tables/Text.h"

namespace vtkOctant {

bool Cursor::NextRow() {
  do {
    if (!this->Scanner.ReadRow(this->Current)) {
      return false;
    }
  } while (this->Shape.IsOpen && IsRemark(this->Current));
  if (!this->Shape.Admits(this->Current)) {
    const std::size_t count = this->Current.Fields.size();
    throw octant::Error(this->Where() + "the row has " + std::to_string(count) +
                        (count == 1 ? " field" : " fields") + ", but the table " +
                        std::to_string(this->Shape.Width) + ". " +
                        (count < this->Shape.Width
                             ? "Fill in what is missing."
                             : "Put quotes around any name or number that holds the separator."));
  }
  return true;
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
