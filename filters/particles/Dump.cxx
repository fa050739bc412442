#include "particles/Dump.h"

#include <algorithm>
#include <cmath>

#include "particles/Ending.h"
#include "support/Text.h"
#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

constexpr std::string_view Item = "ITEM:";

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
    const std::string_view line = TakeLine(this->Values);
    this->Head.CountOffset = this->File.OffsetOf(line);
    this->Head.Count = ParseCount(line);
    if (!this->Head.Count) {
      throw octant::Error(this->File.Where(line) + Quoted(line) +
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
    const std::size_t begin = this->File.OffsetOf(shape.Body);
    this->Head.Rows = {begin, begin + shape.Body.size()};
  }

  const TextFile& File;
  /// After the current item, and what is left of that.
  std::string_view Rest, Values;
  Frame Head;
};

/// Without what a crash leaves at the end: zeros, or the first letters of an item.
Span WrittenPartOf(const TextFile& file) {
  Span text = TrimEnd(file, file.All(), {"\0", 1});
  const std::string tail = file.Read(text.Last(Item.size() + 1));
  const std::string last = tail.substr(EndedLines(tail).size());
  text.End -= StartsWith(Item, last) ? last.size() : 0;
  return text;
}

std::string_view FromItem(std::string_view text) {
  return text.substr(std::min(text.find(Item), text.size()));
}

/// The head of the step that starts a span, with the rows that are held. Nothing if it is cut off.
std::optional<Frame> ReadHead(TextFile& file, Span span, std::string_view held) {
  while (true) {
    std::optional<Frame> frame = HeadReader(file, held).Read();
    if (frame || held.size() == span.Size()) {
      return frame;
    }
    held = file.HoldLines(span, 2 * CountLines(held));
  }
}

} // namespace

bool IsDump(std::string_view text) {
  const std::string_view start = FromFirstRow(text).substr(0, Item.size());
  return !start.empty() && StartsWith(Item, start);
}

StepIndex IndexDump(TextFile& file, const octant::Progress& progress, Warnings& warnings) {
  StepIndex index{ParticleFormat::Dump, {}};
  Span rest = Search(file, WrittenPartOf(file), FromFirstRow);
  Span earlier;
  while (!rest.IsEmpty()) {
    octant::report(progress, static_cast<double>(rest.Begin) / static_cast<double>(file.Size()));
    std::optional<Frame> frame = ReadHead(file, rest, file.HoldLines(rest));
    if (!frame) {
      break;
    }
    Span& rows = frame->Rows;
    rows.End = Search(file, {rows.End, rest.End}, FromItem).Begin;
    const bool isLast = rows.End == rest.End;
    // A run that is appended to a crashed one may start in the middle of a line.
    const Ending ending = isLast || !IsLineEnd(file.Read({rows.End - 1, rows.End})[0])
                              ? EndingOf(file, *frame, earlier)
                              : Ending::Whole;
    const bool isKept =
        ending == Ending::Whole || (ending == Ending::Doubtful && isLast && index.Steps.empty());
    if (isKept) {
      index.Steps.push_back({{rest.Begin, rows.End}, frame->Number ? frame->Number : frame->Time});
      earlier = rows;
    }
    if (ending != Ending::Whole) {
      warnings.push_back(CutOffWarning(file, rest.Begin, isKept));
    }
    if (!isKept && isLast) {
      return index;
    }
    rest.Begin = rows.End;
  }
  if (rest.Begin < file.Size()) {
    warnings.push_back(CutOffWarning(file, rest.Begin));
  }
  return index;
}

Frame DumpFrame(TextFile& file, Span step) {
  std::optional<Frame> frame = ReadHead(file, step, HoldSample(file, step));
  if (!frame) {
    throw file.HasChanged();
  }
  frame->Rows.End = step.End;
  // Only the first step names the units.
  if (const std::string_view top = FromFirstRow(file.Top()); StartsWith(top, "ITEM: UNITS")) {
    std::string_view value = AfterLines(top, 1);
    frame->Units = AsUtf8(Bare(TakeLine(value)));
  }
  return *frame;
}

} // namespace vtkOctant
