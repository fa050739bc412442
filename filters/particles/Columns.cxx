#include "particles/Columns.h"

#include <algorithm>
#include <set>

#include "input/Labels.h"
#include "particles/Naming.h"
#include "support/Text.h"
#include "tables/Header.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

using Kind = ParticleArray::Kind;

constexpr std::size_t Absent = Layout::Absent;

/// More are rather a file with a row for each coordinate.
constexpr std::size_t MostColumns = 4096;

class Chooser {
public:
  Chooser(const TextFile& file, const Frame& frame, Candidates columns, Warnings& warnings)
      : File(file), Step(frame), Doubts(warnings), Columns(std::move(columns)) {}

  ParticleColumns Choose(bool areUsersNames) {
    this->TakePosition();
    if (this->Chosen.Position[2] == Absent && this->Step.Format != ParticleFormat::Dump &&
        !areUsersNames) {
      this->CheckFlat();
    }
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
  std::size_t Find(const Synonyms& names) const { return FindFree(this->Columns, names); }

  /// Takes a column whose name no other may have.
  void Claim(std::size_t place) {
    Candidate& column = this->Columns[place];
    column.IsTaken = true;
    column.Rename(WithoutLengthUnit(column.Title));
    if (const std::size_t twin = this->Find({column.Name}); twin != Absent) {
      throw Unclear(this->File, "columns " + std::to_string(place + 1) + " and " +
                                    std::to_string(twin + 1) + " are both named " +
                                    column.Title.Label + ".");
    }
    this->Lengths.push_back(place);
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
      } else if (axis < 2) {
        throw Unclear(this->File, "none of the columns " + Listed(this->Columns) + " is named " +
                                      "xyz"[axis] + ".");
      }
    }
    const auto [x, y, z] = this->Chosen.IsScaled;
    if ((x != y || (x != z && this->Chosen.Position[2] != Absent)) && this->Step.Box->IsTilted()) {
      throw octant::Error(this->File.Name() + " mixes scaled and unscaled coordinates in a " +
                          "triclinic box, which is not supported. Dump x y z, or xs ys zs.");
    }
  }

  /// A table without z is flat, unless a column that is not known could be that.
  void CheckFlat() const {
    for (std::size_t place = 0; place < this->Columns.size(); ++place) {
      const Candidate& column = this->Columns[place];
      if (!column.MayBeCoordinate()) {
        continue;
      }
      const std::string problem = "none of the columns " + Listed(this->Columns) +
                                  " is named z, and " + Quoted(column.Title.Label) +
                                  " may be that.";
      if (place == std::max(this->Chosen.Position[0], this->Chosen.Position[1]) + 1) {
        throw Unclear(this->File, problem + " A table is flat if ColumnNames has x, y and no z.");
      }
      this->Doubts.push_back(this->File.Name() + ": " + problem + " The table was read as flat. " +
                             NameThem);
      return;
    }
  }

  /// Red is the nearest column before green with its name, since the radius may have that too.
  void TakeColor() {
    const std::size_t green = this->Find({"green", "g"});
    const std::size_t blue = this->Find({"blue", "b"});
    if (green == Absent || blue == Absent) {
      return;
    }
    const bool follows = green > 0 && this->Columns[green - 1].IsFree("r");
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
  Candidates Columns;
  /// The places of the position and the radius.
  std::vector<std::size_t> Lengths;
  std::set<std::string> ArrayNames;
  ParticleColumns Chosen;
};

} // namespace

ParticleColumns ChooseColumns(const TextFile& file, const Frame& frame,
                              const std::string& columnNames, Warnings& warnings) {
  if (frame.Shape.Width > MostColumns) {
    throw octant::Error(file.Name() + " has " + std::to_string(frame.Shape.Width) +
                        " columns, and at most " + std::to_string(MostColumns) +
                        " are read. Write one row for each particle.");
  }
  return Chooser(file, frame, NameColumns(file, frame, columnNames, warnings), warnings)
      .Choose(!columnNames.empty());
}

} // namespace vtkOctant
