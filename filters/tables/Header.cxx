#include "tables/Header.h"

#include <algorithm>
#include <array>
#include <set>

#include "support/Text.h"

namespace vtkOctant {
namespace {

/// A line in which each pair of brackets, which may hold separators, is one letter of the name
/// before it.
struct MaskedLine {
  static constexpr char Mask = '\x1F';

  explicit MaskedLine(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" #/%!"), line.size()));
    int depth = 0;
    for (const char letter : line) {
      const bool opens = letter == '[' || letter == '(';
      if (opens && depth == 0) {
        this->Text.erase(this->Text.find_last_not_of(' ') + 1);
        this->Text += Mask;
        this->Brackets.emplace_back();
      }
      depth += opens ? 1 : 0;
      (depth == 0 ? this->Text : this->Brackets.back()) += letter;
      depth -= depth > 0 && (letter == ']' || letter == ')') ? 1 : 0;
    }
  }

  /// For each field in turn. A number in brackets is an index, and anything else a unit.
  Heading Unmask(std::string_view field) {
    Heading heading;
    for (const char letter : TextOf(field)) {
      if (letter != Mask || this->Used == this->Brackets.size()) {
        heading.Label += letter;
        continue;
      }
      const std::string& brackets = this->Brackets[this->Used++];
      const std::string inside = brackets.substr(1, brackets.size() - 2);
      if (ParseCount(inside)) {
        heading.Label += brackets;
      } else {
        heading.Unit = inside;
      }
    }
    heading.Label = AsUtf8(Bare(heading.Label));
    return heading;
  }

  std::string Text;
  std::vector<std::string> Brackets;
  std::size_t Used = 0;
};

/// How many words after a name give its unit, as in "x mm", "x in mm" and "x / mm".
std::size_t UnitWordsAfter(const std::vector<Heading>& words, std::size_t name) {
  const auto word = [&](std::size_t after) {
    return name + after < words.size() ? LowerCase(words[name + after].Label) : "";
  };
  if ((word(1) == "in" || word(1) == "/") && IsLengthUnit(word(2))) {
    return 2;
  }
  return IsLengthUnit(word(1)) ? 1 : 0;
}

/// Of a line that was split at every blank. Only a unit that comes twice is sure not to be prose, a
/// mass m or a momentum px.
std::vector<Heading> WithUnitsJoined(const std::vector<Heading>& words) {
  std::vector<Heading> headings;
  std::set<std::string> units;
  bool isRepeated = false;
  for (std::size_t word = 0; word < words.size(); ++word) {
    headings.push_back(words[word]);
    if (const std::size_t count = UnitWordsAfter(words, word); count > 0) {
      word += count;
      headings.back().Unit = words[word].Label;
      isRepeated |= !units.insert(words[word].Label).second;
    }
  }
  return isRepeated ? headings : words;
}

bool Contains(const std::vector<std::size_t>& places, std::size_t place) {
  return std::find(places.begin(), places.end(), place) != places.end();
}

} // namespace

std::string NameIn(std::string_view label) {
  std::string name = LowerCase(Bare(label));
  const auto isPunctuation = [](unsigned char byte) {
    return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
  };
  name.erase(std::remove_if(name.begin(), name.end(), isPunctuation), name.end());
  return name;
}

bool IsLengthUnit(std::string_view word) {
  static const std::vector<std::string_view> units{
      "m",       "mm",   "cm",     "km",    "um",     "µm",          "μm",         "nm",
      "in",      "ft",   "px",     "meter", "meters", "metre",       "metres",     "micron",
      "microns", "inch", "inches", "feet",  "pixels", "millimeters", "millimetres"};
  return std::find(units.begin(), units.end(), LowerCase(word)) != units.end();
}

std::optional<std::string> NumberedStem(const std::vector<std::string>& names) {
  if (names.size() < 2 || names[0].empty() || (names[0].back() != '0' && names[0].back() != '1')) {
    return std::nullopt;
  }
  std::string stem = names[0].substr(0, names[0].size() - 1);
  const std::size_t first = names[0].back() - '0';
  for (std::size_t place = 1; place < names.size(); ++place) {
    if (names[place] != stem + std::to_string(first + place)) {
      return std::nullopt;
    }
  }
  return stem;
}

Header::Header(std::string_view line, Separator separator, const TableColumns& columns)
    : Places(columns.size(), Layout::Absent) {
  MaskedLine masked(line);
  if (Row row; RowScanner(masked.Text, separator).ReadRow(row)) {
    for (const std::string_view field : row.Fields) {
      this->Headings.push_back(masked.Unmask(field));
    }
  }
  if (separator.IsBlanks() && !separator.WideGaps) {
    this->Headings = WithUnitsJoined(this->Headings);
  }
  for (const Heading& heading : this->Headings) {
    this->Names.push_back(NameIn(heading.Label));
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    for (const std::string_view name : columns[column].Names) {
      const auto found = std::find(this->Names.begin(), this->Names.end(), name);
      const std::size_t place = found - this->Names.begin();
      if (found != this->Names.end() && !Contains(this->Places, place)) {
        if (std::find(found + 1, this->Names.end(), name) != this->Names.end()) {
          this->Repeated = name;
        }
        this->Places[column] = place;
        ++this->NamedCount;
        break;
      }
    }
  }
}

void Header::PlaceUnnamed(const TableColumns& columns) {
  std::vector<std::size_t> fields;
  for (std::size_t field = 0; field < this->Names.size(); ++field) {
    if (!this->Names[field].empty() && !Contains(this->Places, field)) {
      fields.push_back(field);
    }
  }
  std::vector<std::size_t> unnamed;
  std::size_t required = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const TableColumn::Need need = columns[column].Presence;
    if (this->Places[column] == Layout::Absent && need != TableColumn::Need::OnlyIfNamed) {
      unnamed.push_back(column);
      required += need == TableColumn::Need::Required ? 1 : 0;
    }
  }
  if (fields.size() >= required && fields.size() <= unnamed.size()) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
      this->Places[unnamed[index]] = fields[index];
    }
  }
}

void Header::PrependUnnamed() {
  this->Headings.emplace(this->Headings.begin());
  this->Names.emplace(this->Names.begin());
  for (std::size_t& place : this->Places) {
    place += place == Layout::Absent ? 0 : 1;
  }
}

const TableColumn* Header::Missing(const TableColumns& columns) const {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (this->Places[column] == Layout::Absent &&
        columns[column].Presence == TableColumn::Need::Required) {
      return &columns[column];
    }
  }
  return nullptr;
}

} // namespace vtkOctant
