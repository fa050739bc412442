#include "particles/Naming.h"

#include <algorithm>

#include "support/Text.h"
#include "tables/Header.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

constexpr std::size_t Absent = Layout::Absent;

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

class Namer {
public:
  Namer(const TextFile& file, const Frame& frame, Warnings& warnings)
      : File(file), Step(frame), Doubts(warnings), Columns(SampleColumns(frame.Shape)) {}

  Candidates Name(const std::string& columnNames) {
    this->DropRowNumbers();
    if (!columnNames.empty()) {
      this->UseNames(columnNames);
    }
    this->RespellSurveyLetters();
    if (columnNames.empty()) {
      this->RespellNumberedNames();
      if (this->IsUnnamed()) {
        this->NameByPosition();
      }
    }
    return this->Columns;
  }

private:
  std::size_t Find(const Synonyms& names) const { return FindFree(this->Columns, names); }

  /// R and pandas put them first: without a name, or without a header in quotes of their own.
  void DropRowNumbers() {
    if (this->Columns.size() < 3 || this->Step.Format != ParticleFormat::Table) {
      return;
    }
    Candidate& first = this->Columns[0];
    const bool isSetApart = this->Step.Shape.Headings.empty()
                                ? first.AreQuoted && !this->Columns.back().AreQuoted
                                : first.Title.Label.empty();
    this->HasRowNames = isSetApart && !first.IsUnused() && (first.AreCounts || first.Words > 0);
    first.IsTaken = this->HasRowNames && first.AreCounts;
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

  /// Keeps its unit.
  void CallAxis(std::size_t place, std::size_t axis) {
    Candidate& column = this->Columns[place];
    column.Rename({std::string(1, "xyz"[axis]), WithoutLengthUnit(column.Title).Unit});
  }

  std::size_t FindAxis(std::size_t axis) const { return this->Find(AxisColumns()[axis].Names); }

  /// E and N mean other things too, unless they stand where there is no x or y. So does H, unless
  /// it alone follows those or is in a survey, whose third number is a height by any name.
  void RespellSurveyLetters() {
    const std::size_t east = this->Find({"e"});
    const std::size_t north = this->Find({"n"});
    const bool hasLetters = east != Absent && north != Absent && this->FindAxis(0) == Absent &&
                            this->FindAxis(1) == Absent;
    Synonyms heights{"h", "ht", "el", "rl"};
    if (hasLetters) {
      heights.insert(heights.end(), {"up", "u"});
      this->CallAxis(east, 0);
      this->CallAxis(north, 1);
    }
    const std::size_t last = std::max(this->FindAxis(0), this->FindAxis(1));
    if (last == Absent || this->FindAxis(2) != Absent ||
        this->Step.Format == ParticleFormat::Dump) {
      return;
    }
    const bool isSurvey = hasLetters || this->Find(SurveyNames(0)) != Absent;
    const std::size_t height = this->Find(heights);
    if (height != Absent &&
        (isSurvey || (height == last + 1 && this->NumberPlaces().size() == 3))) {
      this->CallAxis(height, 2);
    } else if (const auto places = this->NumberPlaces();
               isSurvey && places.size() == 3 && places[2] > last &&
               this->Columns[places[2]].MayBeCoordinate()) {
      this->CallAxis(places[2], 2);
    }
  }

  std::vector<std::string> NamesOf(std::size_t first, std::size_t last) const {
    std::vector<std::string> names;
    for (std::size_t place = first; place < std::min(last, this->Columns.size()); ++place) {
      names.push_back(this->Columns[place].Name);
    }
    return names;
  }

  /// MATLAB and R number the columns that nobody named, and those of a matrix, from 1.
  void RespellNumberedNames() {
    if (this->CountNamedAxes() == 3 || this->Step.Format == ParticleFormat::Dump) {
      return;
    }
    const std::size_t first = this->HasRowNames ? 1 : 0;
    if (NumberedStem(this->NamesOf(first, this->Columns.size()))) {
      this->Forget();
      return;
    }
    for (std::size_t place = first; place + 3 <= this->Columns.size(); ++place) {
      const std::optional<std::string> stem = NumberedStem(this->NamesOf(place, place + 3));
      const bool goesOn = place + 3 < this->Columns.size() &&
                          NumberedStem(this->NamesOf(place, place + 4)).has_value();
      if (stem && !goesOn &&
          (IsAmong(*stem + "0", AxisColumns()[0].Names) ||
           (this->CountNamedAxes() == 0 && IsAmong(*stem, {"var", "x", "xyz"})))) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          this->CallAxis(place + axis, axis);
        }
        return;
      }
    }
  }

  void Forget() {
    for (Candidate& column : this->Columns) {
      column.Rename({});
    }
  }

  std::size_t CountNamedAxes() const {
    const auto isNamed = [&](const TableColumn& axis) { return this->Find(axis.Names) != Absent; };
    return std::count_if(AxisColumns().begin(), AxisColumns().end(), isNamed);
  }

  bool HasKnownName() const {
    const auto isKnown = [](const Candidate& column) {
      return column.HoldsNumbers() && NamesOtherNumbers(column.PlainName);
    };
    return this->CountNamedAxes() > 0 ||
           std::any_of(this->Columns.begin(), this->Columns.end(), isKnown);
  }

  std::vector<std::size_t> NumberPlaces() const {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < this->Columns.size(); ++place) {
      const Candidate& column = this->Columns[place];
      const bool isName =
          place == 0 && (this->HasRowNames || this->Step.Format == ParticleFormat::Xyz);
      // A tie is one faulty value in two rows.
      if (!column.IsUnused() && column.Numbers >= column.Words && !isName) {
        places.push_back(place);
      }
    }
    return places;
  }

  /// Whether only the order of the columns can tell what they are. Forgets a title's words.
  bool IsUnnamed() {
    if (this->Step.Shape.MayBeTitle && this->CountNamedAxes() < 2) {
      if (this->HasKnownName() && this->NumberPlaces().size() > 3) {
        this->Doubts.push_back(this->File.Name() + ": the line " + Listed(this->Columns) +
                               " does not name x, y and z, and was taken for a title. " + NameThem);
      }
      this->Forget();
    }
    const auto hasLabel = [](const Candidate& column) { return !column.Title.Label.empty(); };
    return std::none_of(this->Columns.begin(), this->Columns.end(), hasLabel) ||
           (this->NumberPlaces().size() == 3 && !this->HasKnownName() &&
            this->Step.Format != ParticleFormat::Dump);
  }

  /// The names that a format gives so many columns of numbers, or none.
  Synonyms UsualNames(std::size_t count) const {
    const bool isPts = this->Step.Format == ParticleFormat::Pts;
    const auto isUsed = [](const Candidate& column) { return !column.IsUnused(); };
    const std::size_t used = std::count_if(this->Columns.begin(), this->Columns.end(), isUsed) -
                             (this->HasRowNames ? 1 : 0);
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
      throw Unclear(this->File, unnamed + ", and it is not clear which are x, y and z.");
    }
    Synonyms names = this->UsualNames(places.size());
    if (names.empty()) {
      if (const Candidate& first = this->Columns[places[0]]; first.CountUp && first.Numbers > 1) {
        throw Unclear(this->File, unnamed + ", and column " + std::to_string(places[0] + 1) +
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

  const TextFile& File;
  const Frame& Step;
  Warnings& Doubts;
  Candidates Columns;
  /// The first column names or numbers the rows.
  bool HasRowNames = false;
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

Candidates NameColumns(const TextFile& file, const Frame& frame, const std::string& columnNames,
                       Warnings& warnings) {
  return Namer(file, frame, warnings).Name(columnNames);
}

} // namespace vtkOctant
