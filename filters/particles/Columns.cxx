#include "particles/Columns.h"

#include <algorithm>
#include <set>

#include "input/Labels.h"
#include "particles/Vocabulary.h"
#include "tables/Header.h"
#include "tables/Lines.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

using Kind = ParticleArray::Kind;

constexpr std::size_t Absent = Layout::Absent;
constexpr const char* NameThem =
    "Name the columns in a header, or in ColumnNames, as in \"id x y z radius\".";

/// More are rather a file with a row for each coordinate.
constexpr std::size_t MostColumns = 4096;

/// Of a list of names between any separators.
Header ListedNames(std::string names) {
  const auto isMark = [](char letter) { return letter == ',' || letter == ';'; };
  std::replace_if(names.begin(), names.end(), isMark, ' ');
  return {names, {' '}, AxisColumns()};
}

/// Whether prose mentions x, y and z in another order, or beside a column that is not `fourth`.
bool SuggestsOtherOrder(std::string_view prose, std::string_view fourth) {
  const Header words = ListedNames(std::string(prose));
  if (words.NamedCount < 3) {
    return false;
  }
  const std::size_t x = words.Places[0];
  const std::string before = x > 0 ? words.Names[x - 1] : "";
  const std::string after = x + 3 < words.Names.size() ? words.Names[x + 3] : "";
  return words.Places[1] != x + 1 || words.Places[2] != x + 2 || NamesOtherNumbers(before) ||
         (fourth == "radius" && NamesOtherNumbers(after) && !IsAmong(after, RadiusNames()));
}

/// Whether the first row is 0,1,2 and so on above rows of reals, as pandas heads unnamed columns.
bool StartsWithColumnNumbers(const Layout& shape) {
  RowScanner scanner(shape.Body, shape.Parting);
  Row first;
  Row second;
  bool does = shape.Parting.Mark == ',' && scanner.ReadRow(first) && scanner.ReadRow(second) &&
              first.Fields.size() == second.Fields.size();
  for (std::size_t place = 0; does && place < first.Fields.size(); ++place) {
    does = first.Fields[place] == std::to_string(place) &&
           second.Fields[place].find('.') != std::string_view::npos;
  }
  return does;
}

/// A column of the file, while its meaning is sought.
struct Candidate {
  bool IsUnused() const { return this->Numbers + this->Words == 0; }
  bool HoldsNumbers() const { return this->Numbers > this->Words; }

  void Rename(const Heading& heading) {
    this->Title = heading;
    this->Name = NameIn(heading.Label);
  }

  Heading Title;
  std::string Name;
  /// It is part of the position or of an array, or is to be left out.
  bool IsTaken = false;
  /// Of its first values.
  std::size_t Numbers = 0, Words = 0;
  /// They are whole numbers, each one more than the last.
  bool CountsUp = true;
  /// One is a whole number that a double would round.
  bool HasLongInteger = false;
};

std::vector<Candidate> SampleColumns(const Frame& frame) {
  std::vector<Candidate> columns(frame.Shape.Width);
  std::vector<std::size_t> previous(columns.size());
  RowScanner scanner(frame.Shape.Body, frame.Shape.Parting);
  Row row;
  for (std::size_t count = 0; count < SampleSize && scanner.ReadRow(row); ++count) {
    if (IsRemark(row) || !frame.Shape.Admits(row)) {
      continue;
    }
    for (std::size_t place = 0; place < row.Fields.size(); ++place) {
      Candidate& column = columns[place];
      const std::optional<std::size_t> whole = ParseCount(row.Fields[place]);
      column.CountsUp &= whole && (column.IsUnused() || *whole == previous[place] + 1);
      column.HasLongInteger |= whole > std::size_t{1} << 53;
      previous[place] = whole.value_or(0);
      if (!IsMissingNumber(row.Fields[place])) {
        ++(IsNumber(row.Fields[place]) ? column.Numbers : column.Words);
      }
    }
  }
  return columns;
}

class Chooser {
public:
  Chooser(const TextFile& file, const Frame& frame, Warnings& warnings)
      : File(file), Step(frame), Doubts(warnings), Columns(SampleColumns(frame)) {}

  ParticleColumns Choose(const std::string& columnNames) {
    this->UseHeadings();
    if (!columnNames.empty()) {
      this->UseNames(columnNames);
    } else if (this->IsUnnamed()) {
      this->NameByPosition();
    }
    this->TakePosition();
    // Before the radius, which may also be called r.
    this->TakeColor();
    this->TakeRadius();
    this->CompareUnits();
    for (std::size_t place = 0; place < this->Columns.size(); ++place) {
      const Candidate& column = this->Columns[place];
      const std::string& label = column.Title.Label;
      this->Chosen.Labels.push_back(label.empty() ? "Column" + std::to_string(place + 1) : label);
      if (!column.IsTaken && !(label.empty() && column.IsUnused()) && !this->TakeVector(place)) {
        this->Take(this->Chosen.Labels.back(), this->KindOf(column), {place});
      }
    }
    return this->Chosen;
  }

private:
  [[noreturn]] void Refuse(const std::string& problem) const {
    throw octant::Error(this->File.Name() + ": " + problem + " " + NameThem);
  }

  std::string Listed() const {
    const auto hasSpace = [](const Candidate& column) {
      return column.Title.Label.find(' ') != std::string::npos;
    };
    const char* mark =
        std::any_of(this->Columns.begin(), this->Columns.end(), hasSpace) ? ", " : " ";
    std::string list;
    for (const Candidate& column : this->Columns) {
      list += (list.empty() ? "" : mark) + (column.Title.Label.empty() ? "-" : column.Title.Label);
    }
    return Quoted(list);
  }

  void UseHeadings() {
    for (std::size_t place = 0; place < this->Step.Shape.Headings.size(); ++place) {
      this->Columns[place].Rename(this->Step.Shape.Headings[place]);
    }
  }

  void UseNames(const std::string& names) {
    const std::vector<Heading> headings = ListedNames(names).Headings;
    if (headings.size() > this->Columns.size()) {
      throw octant::Error("ColumnNames has " + std::to_string(headings.size()) + " names, but " +
                          this->File.Name() + " only " + std::to_string(this->Columns.size()) +
                          " columns. Give one name for each, from the left.");
    }
    for (std::size_t place = 0; place < this->Columns.size(); ++place) {
      Candidate& column = this->Columns[place];
      if (place < headings.size()) {
        column.Rename(headings[place]);
        column.IsTaken = column.Title.Label == "-";
      } else if (this->Step.Shape.MayBeTitle) {
        column.Rename({});
      }
    }
  }

  /// The column that is still free and has the best of the names.
  std::size_t Find(const Synonyms& names) const {
    for (const std::string_view name : names) {
      for (std::size_t place = 0; place < this->Columns.size(); ++place) {
        if (this->IsFree(place, name)) {
          return place;
        }
      }
    }
    return Absent;
  }

  bool IsFree(std::size_t place, std::string_view name) const {
    const Candidate& column = this->Columns[place];
    return !column.IsTaken &&
           (column.Name == name || NameIn(WithoutLengthUnit(column.Title).Label) == name);
  }

  /// Takes a column whose name no other may have.
  void Claim(std::size_t place) {
    Candidate& column = this->Columns[place];
    column.IsTaken = true;
    column.Rename(WithoutLengthUnit(column.Title));
    if (const std::size_t twin = this->Find({column.Name}); twin != Absent) {
      this->Refuse("columns " + std::to_string(place + 1) + " and " + std::to_string(twin + 1) +
                   " are both named " + column.Title.Label + ".");
    }
    this->Lengths.push_back(place);
  }

  std::size_t CountNamedAxes() const {
    const auto isNamed = [&](const TableColumn& axis) { return this->Find(axis.Names) != Absent; };
    return std::count_if(AxisColumns().begin(), AxisColumns().end(), isNamed);
  }

  bool HasKnownName() const {
    const auto isKnown = [](const Candidate& column) {
      return column.HoldsNumbers() &&
             NamesOtherNumbers(NameIn(WithoutLengthUnit(column.Title).Label));
    };
    return this->CountNamedAxes() > 0 ||
           std::any_of(this->Columns.begin(), this->Columns.end(), isKnown);
  }

  std::vector<std::size_t> NumberPlaces() const {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < this->Columns.size(); ++place) {
      const Candidate& column = this->Columns[place];
      const bool isElement = place == 0 && this->Step.Format == ParticleFormat::Xyz;
      // A tie is one faulty value in two rows.
      if (!column.IsUnused() && column.Numbers >= column.Words && !isElement) {
        places.push_back(place);
      }
    }
    return places;
  }

  /// Whether only the order of the columns can tell what they are. Forgets a title's words.
  bool IsUnnamed() {
    if (this->Step.Shape.MayBeTitle && this->CountNamedAxes() < 2) {
      if (this->HasKnownName() && this->NumberPlaces().size() > 3) {
        this->Doubts.push_back(this->File.Name() + ": the line " + this->Listed() +
                               " does not name x, y and z, and was taken for a title. " + NameThem);
      }
      for (Candidate& column : this->Columns) {
        column.Rename({});
      }
      return true;
    }
    return this->Step.Shape.Headings.empty() ||
           (this->NumberPlaces().size() == 3 && !this->HasKnownName() &&
            this->Step.Format != ParticleFormat::Dump);
  }

  /// The names that a format gives so many columns of numbers, or none.
  Synonyms UsualNames(std::size_t count) const {
    const bool isPts = this->Step.Format == ParticleFormat::Pts;
    const auto isUsed = [](const Candidate& column) { return !column.IsUnused(); };
    const std::size_t used = std::count_if(this->Columns.begin(), this->Columns.end(), isUsed);
    if (count == 3 || this->Step.Format == ParticleFormat::Xyz) {
      return {"x", "y", "z"};
    }
    if (count == 4 && used == count) {
      return {"x", "y", "z", isPts ? "Intensity" : "radius"};
    }
    if (isPts && count == 6) {
      return {"x", "y", "z", "r", "g", "b"};
    }
    return isPts && count == 7 ? Synonyms{"x", "y", "z", "Intensity", "r", "g", "b"} : Synonyms();
  }

  void NameByPosition() {
    const std::vector<std::size_t> places = this->NumberPlaces();
    const std::string unnamed =
        "the " + std::to_string(this->Columns.size()) + " columns have no names";
    if (places.size() < 3 || this->Step.Format == ParticleFormat::Dump) {
      this->Refuse(unnamed + ", and it is not clear which are x, y and z.");
    }
    Synonyms names = this->UsualNames(places.size());
    if (names.empty()) {
      if (const Candidate& first = this->Columns[places[0]]; first.CountsUp && first.Numbers > 1) {
        this->Refuse(unnamed + ", and column " + std::to_string(places[0] + 1) +
                     " counts up, so it may be an id or x.");
      }
      this->Doubts.push_back(this->File.Name() + ": " + unnamed +
                             ". The first three with numbers were taken for x, y and z, and none "
                             "for the radius. " +
                             NameThem);
      names = {"x", "y", "z"};
    }
    for (std::string_view top = this->Step.Shape.Top; !top.empty();) {
      if (const std::string_view line = TakeLine(top); SuggestsOtherOrder(line, names.back())) {
        this->Doubts.push_back(
            this->File.Where(line) + Quoted(line) +
            " does not have one word for each column, and was taken for a title. " + NameThem);
      }
    }
    if (StartsWithColumnNumbers(this->Step.Shape)) {
      this->Doubts.push_back(this->File.Where(this->Step.Shape.Body) +
                             "the row was taken for a point, but may number the columns. If so, "
                             "replace it by their names.");
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
      this->Columns[places[index]].Rename({std::string(names[index]), {}});
    }
    if (this->Step.Format == ParticleFormat::Xyz) {
      this->Columns[0].Rename({"Element", {}});
    }
  }

  void TakePosition() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::size_t& place = this->Chosen.Position[axis];
      place = this->Find(AxisColumns()[axis].Names);
      if (place == Absent && this->Step.Box) {
        place = this->Find(ScaledNames(axis));
        this->Chosen.IsScaled[axis] = place != Absent;
      }
      if (place != Absent) {
        this->Claim(place);
      } else if (axis < 2 || this->Step.Format != ParticleFormat::Dump) {
        this->Refuse("none of the columns " + this->Listed() + " is named " + "xyz"[axis] + ".");
      }
    }
    const auto [x, y, z] = this->Chosen.IsScaled;
    if ((x != y || (x != z && this->Chosen.Position[2] != Absent)) && this->Step.Box->IsTilted()) {
      throw octant::Error(this->File.Name() + " mixes scaled and unscaled coordinates in a " +
                          "triclinic box, which is not supported. Dump x y z, or xs ys zs.");
    }
  }

  /// Red is the nearest column before green with its name, since the radius may have that too.
  void TakeColor() {
    const std::size_t green = this->Find({"green", "g"});
    const std::size_t blue = this->Find({"blue", "b"});
    if (green == Absent || blue == Absent) {
      return;
    }
    const bool follows = green > 0 && this->IsFree(green - 1, "r");
    if (const std::size_t red = follows ? green - 1 : this->Find({"red", "r"}); red != Absent) {
      this->Take("Color", Kind::Color, {red, green, blue});
    }
  }

  void TakeRadius() {
    const std::size_t radius = this->Find(RadiusNames());
    const std::size_t diameter = this->Find(DiameterNames());
    // A bare r may be any distance, so a diameter that is spelled out goes before it.
    const bool halves =
        diameter != Absent && (radius == Absent || (this->Columns[radius].Name == "r" &&
                                                    this->Columns[diameter].Name != "d"));
    const std::size_t place = halves ? diameter : radius;
    // In a survey, D is a description.
    if (place == Absent ||
        (this->Columns[place].Name == "d" && this->Columns[place].Numbers == 0)) {
      return;
    }
    this->Claim(place);
    this->Take("Radius", halves ? Kind::Diameter : Kind::Radius, {place});
  }

  void CompareUnits() const {
    const Heading* first = nullptr;
    for (const std::size_t place : this->Lengths) {
      const Heading& title = this->Columns[place].Title;
      if (first == nullptr || first->Unit.empty()) {
        first = &title;
      } else if (!title.Unit.empty() && NameIn(title.Unit) != NameIn(first->Unit)) {
        this->Doubts.push_back(this->File.Name() + ": " + first->Label + " is in " +
                               Quoted(first->Unit) + ", but " + title.Label + " in " +
                               Quoted(title.Unit) +
                               ". Units are not converted: scale one of them.");
        return;
      }
    }
  }

  /// Joins a column such as vx or Normals:0 with the two that belong to it, if they are there.
  bool TakeVector(std::size_t place) {
    const Candidate& column = this->Columns[place];
    const std::string& label = column.Title.Label;
    if (column.Name.size() < 2 || this->KindOf(column) == Kind::Text) {
      return false;
    }
    const std::string stem = column.Name.substr(0, column.Name.size() - 1);
    const bool isIndexed = label.back() == '0' && label.find_last_of(":_") + 2 == label.size();
    const std::string_view parts = isIndexed ? "012" : "xyz";
    if (parts.find(LowerCase(label).back()) == std::string_view::npos) {
      return false;
    }
    const std::vector<std::size_t> places{this->Find({stem + parts[0]}),
                                          this->Find({stem + parts[1]}),
                                          this->Find({stem + parts[2]})};
    // A tensor has more.
    const std::string further = isIndexed ? stem + "3" : stem.substr(0, stem.size() - 1) + "zz";
    if (std::find(places.begin(), places.end(), place) == places.end() ||
        std::find(places.begin(), places.end(), Absent) != places.end() ||
        this->Find({further}) != Absent) {
      return false;
    }
    std::string start = label.substr(0, label.size() - 1);
    start.erase(start.find_last_not_of(" :_.-") + 1);
    this->Take(VectorLabel(start), this->KindOf(column), places);
    return true;
  }

  Kind KindOf(const Candidate& column) const {
    if (NamesMeasure(column.Name)) {
      return Kind::Measure;
    }
    // Text can hold whatever comes below empty fields.
    const bool isOpen =
        column.IsUnused() && (NamesText(column.Name) || !TrimEnd(this->Step.Shape.Body).empty());
    if (isOpen || column.Words > (NamesText(column.Name) ? 0 : column.Numbers)) {
      return Kind::Text;
    }
    if (NamesLabels(column.Title.Label)) {
      return column.HasLongInteger ? Kind::Text : Kind::Labels;
    }
    return Kind::Measure;
  }

  void Take(std::string name, Kind kind, const std::vector<std::size_t>& places) {
    while (!this->ArrayNames.insert(name).second) {
      name += "_" + std::to_string(places[0] + 1);
    }
    for (const std::size_t place : places) {
      this->Columns[place].IsTaken = true;
    }
    this->Chosen.Arrays.push_back({name, kind, places});
  }

  const TextFile& File;
  const Frame& Step;
  Warnings& Doubts;
  std::vector<Candidate> Columns;
  /// The places of the position and the radius.
  std::vector<std::size_t> Lengths;
  std::set<std::string> ArrayNames;
  ParticleColumns Chosen;
};

} // namespace

void FitToNames(Layout& layout, const std::string& columnNames) {
  Row first;
  RowScanner(layout.Body, layout.Parting).ReadRow(first);
  const std::size_t count = ListedNames(columnNames).Names.size();
  if (count > 0 && count == first.Fields.size() && !layout.Admits(first)) {
    layout.Headings.clear();
    layout.Width = count;
  }
}

ParticleColumns ChooseColumns(const TextFile& file, const Frame& frame,
                              const std::string& columnNames, Warnings& warnings) {
  if (frame.Shape.Width > MostColumns) {
    throw octant::Error(file.Name() + " has " + std::to_string(frame.Shape.Width) +
                        " columns, and at most " + std::to_string(MostColumns) +
                        " are read. Write one row for each particle.");
  }
  return Chooser(file, frame, warnings).Choose(columnNames);
}

} // namespace vtkOctant
