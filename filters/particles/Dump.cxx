#include "particles/Dump.h"

#include <algorithm>
#include <cmath>

#include "particles/Ending.h"
#include "tables/Lines.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

constexpr std::string_view Item = "ITEM:";

/// So much of the end of a step shows how the next one should end.
constexpr std::size_t WitnessBytes = std::size_t{64} << 10;

using Words = std::vector<std::string_view>;

Words WordsOf(std::string_view line) {
  Row row;
  RowScanner(line, {' '}).ReadRow(row);
  return row.Fields;
}

/// From the first line on that is not empty or a comment.
std::string_view FromFirstRow(std::string_view text) {
  Row row;
  const bool hasRow = RowScanner(text, {' '}).ReadRow(row);
  return text.substr(hasRow ? row.Fields[0].data() - text.data() : text.size());
}

/// Reads the head of one step.
class HeadReader {
public:
  HeadReader(const TextFile& file, std::string_view text) : File(file), Rest(text) {
    this->Head.Format = ParticleFormat::Dump;
    this->Head.Shape.Parting = {' '};
    this->Head.Shape.IsOpen = true;
  }

  /// The frame's body is the rest of the text up to the next item. Nothing if the text ends first.
  std::optional<Frame> Read() {
    while (!this->Rest.empty()) {
      const std::string_view item = this->Rest.substr(0, this->Rest.find(Item, 1));
      this->Rest.remove_prefix(item.size());
      this->Values = item;
      const std::string_view line = TakeLine(this->Values);
      const Words words = WordsOf(line.substr(std::min(Item.size(), line.size())));
      if (!words.empty() && words[0] == "ATOMS" && line.size() < item.size()) {
        this->ReadColumns(line, words);
        return this->Head;
      }
      // An item that the file or a later run cuts short has no values to trust.
      if (!words.empty() && !this->Rest.empty() && IsLineEnd(TrimBlanks(item).back()) &&
          !TrimEnd(this->Values).empty()) {
        this->ReadItem(line, words);
      }
    }
    return std::nullopt;
  }

private:
  static std::string_view TrimBlanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
  }

  void ReadItem(std::string_view line, const Words& words) {
    const std::string_view name = words[0];
    if (name == "TIMESTEP") {
      this->Head.Number = this->TakeNumbers(1)[0];
    } else if (name == "TIME") {
      this->Head.Time = this->TakeNumbers(1)[0];
    } else if (name == "BOX") {
      this->ReadBox(words);
    } else if (name == "NUMBER" && words.back() == "ATOMS") {
      this->ReadCount();
    } else if (name == "NUMBER" || name == "GRID") {
      throw octant::Error(this->File.Where(line) + Quoted(line) + " is from a " +
                          (name == "GRID" ? "dump grid" : "dump local") +
                          ", which holds no particles and is not supported. Open the file of a "
                          "dump custom or a dump atom.");
    }
  }

  std::vector<double> TakeNumbers(std::size_t count) {
    this->Values = FromFirstRow(this->Values);
    const std::string_view line = TakeLine(this->Values);
    const Words words = WordsOf(line);
    std::vector<double> numbers;
    for (std::size_t index = 0; index < count; ++index) {
      const auto number = index < words.size() ? ParseNumber(words[index]) : std::nullopt;
      if (!number || !std::isfinite(*number)) {
        throw octant::Error(this->File.Where(line) + Quoted(line) + " should be " +
                            (count == 1 ? "a number" : std::to_string(count) + " numbers") +
                            ". Correct the line.");
      }
      numbers.push_back(*number);
    }
    return numbers;
  }

  void ReadCount() {
    this->Values = FromFirstRow(this->Values);
    this->Head.CountLine = TakeLine(this->Values);
    this->Head.Count = ParseCount(this->Head.CountLine);
    if (!this->Head.Count) {
      throw octant::Error(this->File.Where(this->Head.CountLine) + Quoted(this->Head.CountLine) +
                          " should be the number of atoms. Correct the line.");
    }
  }

  /// "BOX BOUNDS", then "xy xz yz" or "abc origin" for a triclinic box, then the three boundaries.
  void ReadBox(const Words& words) {
    const std::string_view style = words.size() > 2 ? words[2] : "";
    const std::size_t width = style == "abc" ? 4 : style == "xy" ? 3 : 2;
    std::array<std::vector<double>, 3> rows;
    for (std::vector<double>& row : rows) {
      row = this->TakeNumbers(width);
      row.resize(4);
    }
    const auto column = [&](std::size_t index) {
      return octant::Vec3d{rows[0][index], rows[1][index], rows[2][index]};
    };
    const auto edge = [&](std::size_t index) {
      return octant::Vec3d{rows[index][0], rows[index][1], rows[index][2]};
    };
    SimulationBox box = style == "abc" ? SimulationBox{column(3), {edge(0), edge(1), edge(2)}}
                                       : SimulationBox::FromBounds(column(0), column(1), column(2));
    for (std::size_t axis = 0; axis < 3 && words.size() >= 5; ++axis) {
      const std::string_view boundary = words[words.size() - 3 + axis];
      box.IsPeriodic[axis] = boundary == "pp" || boundary == "p";
    }
    this->Head.Box = box;
  }

  void ReadColumns(std::string_view line, const Words& words) {
    if (!this->Head.Count) {
      throw octant::Error(this->File.Where(line) +
                          "the step has no ITEM: NUMBER OF ATOMS. Add it.");
    }
    Layout& shape = this->Head.Shape;
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
      shape.Headings.push_back({AsUtf8(*word), {}});
    }
    shape.Body = this->Values;
    // The oldest dumps do not name their columns.
    shape.Width = shape.Headings.empty() ? WordsOf(shape.Body).size() : shape.Headings.size();
    this->Head.Parts = {shape.Body};
  }

  const TextFile& File;
  /// After the current item, and what is left of that.
  std::string_view Rest, Values;
  Frame Head;
};

/// What is held, without what a crash leaves at the end: zeros, or the first letters of an item.
std::string_view WrittenPartOf(const TextFile& file) {
  std::string_view text = file.Text();
  if (!file.HoldsEnd()) {
    return text;
  }
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  const std::string_view last = text.substr(text.find_last_of("\r\n") + 1);
  return StartsWith(Item, last) ? Before(text, last) : text;
}

/// Whether a step that starts `rest`, and has this head if any, may go on beyond what is held.
bool MayGoOn(const TextFile& file, std::string_view rest, const std::optional<Frame>& frame) {
  return !file.HoldsEnd() && (!frame || frame->Shape.Body.end() == rest.end());
}

} // namespace

bool IsDump(std::string_view text) {
  const std::string_view start = FromFirstRow(text).substr(0, Item.size());
  return !start.empty() && StartsWith(Item, start);
}

StepIndex IndexDump(TextFile& file, const octant::Progress& progress, Warnings& warnings) {
  StepIndex index{ParticleFormat::Dump, {}};
  std::string_view rest = FromFirstRow(WrittenPartOf(file));
  std::string_view earlier;
  std::string lastRows;
  while (!rest.empty() || !file.HoldsEnd()) {
    octant::report(progress,
                   static_cast<double>(file.OffsetOf(rest)) / static_cast<double>(file.Size()));
    const std::optional<Frame> frame = HeadReader(file, rest).Read();
    if (MayGoOn(file, rest, frame)) {
      lastRows =
          std::string(earlier.substr(earlier.size() - std::min(earlier.size(), WitnessBytes)));
      earlier = lastRows;
      file.HoldMore(rest);
      rest = WrittenPartOf(file);
      continue;
    }
    if (!frame) {
      break;
    }
    const std::string_view rows = frame->Shape.Body;
    const std::string_view step = rest.substr(0, rows.data() + rows.size() - rest.data());
    const bool isLast = step.size() == rest.size();
    // A run that is appended to a crashed one may start in the middle of a line.
    const Ending ending =
        isLast || !IsLineEnd(step.back()) ? EndingOf(*frame, earlier) : Ending::Whole;
    const bool isKept =
        ending == Ending::Whole || (ending == Ending::Doubtful && isLast && index.Steps.empty());
    if (isKept) {
      index.Add(file, step, frame->Number ? frame->Number : frame->Time);
      earlier = rows;
    }
    if (ending != Ending::Whole) {
      warnings.push_back(CutOffWarning(file, step, isKept));
    }
    if (!isKept && isLast) {
      return index;
    }
    rest.remove_prefix(step.size());
  }
  if (!rest.empty() || WrittenPartOf(file).size() < file.Text().size()) {
    warnings.push_back(CutOffWarning(file, rest));
  }
  return index;
}

Frame DumpFrame(const TextFile& file, std::string_view step) {
  std::optional<Frame> frame = HeadReader(file, step).Read();
  if (!frame) {
    throw file.HasChanged();
  }
  // Only the first step names the units.
  if (const std::string_view top = FromFirstRow(file.Top()); StartsWith(top, "ITEM: UNITS")) {
    std::string_view value = AfterLines(top, 1);
    frame->Units = AsUtf8(Bare(TakeLine(value)));
  }
  return *frame;
}

} // namespace vtkOctant
