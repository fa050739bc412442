#include "particles/Listing.h"

#include <algorithm>

#include "particles/Ending.h"
#include "particles/Vocabulary.h"
#include "particles/Xyz.h"
#include "tables/Lines.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

/// From the first line on that is only a count. It is empty if there is none.
std::string_view FromCountLine(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && !CountAtTop(TakeLine(rest));) {
    text = rest;
  }
  return text;
}

/// Splits a text that starts with a count line before each further one.
std::vector<std::string_view> SplitAtCounts(std::string_view text) {
  std::vector<std::string_view> blocks;
  while (!text.empty()) {
    // Titles and comments may make a block longer than its count.
    const std::size_t count = CountAtTop(text).value_or(0);
    const std::string_view rest = FromCountLine(AfterLines(AfterLines(text, 1), count));
    blocks.push_back(Before(text, rest));
    text = rest;
  }
  return blocks;
}

Frame TableFrame(std::string_view step) {
  Frame frame;
  frame.Shape = FindOpenLayout(step, AxisColumns());
  frame.Parts = {frame.Shape.Body};
  frame.CountLine = FromCountLine(frame.Shape.Top);
  frame.Count = CountAtTop(frame.CountLine);
  return frame;
}

/// The text from a frame's count line to the end.
std::string_view FromCountOn(std::string_view text, const Frame& frame) {
  return text.substr(frame.CountLine.data() - text.data());
}

Frame PtsFrame(std::string_view text) {
  Frame frame = TableFrame(text);
  frame.Format = ParticleFormat::Pts;
  if (!frame.Count) {
    return frame;
  }
  const std::vector<std::string_view> scans = SplitAtCounts(FromCountOn(text, frame));
  frame.Parts.clear();
  frame.Count = 0;
  for (const std::string_view scan : scans) {
    // A header or an empty scan may come before the first row.
    const std::string_view rows = AfterLines(scan, 1);
    const std::ptrdiff_t above = frame.Shape.Body.data() - rows.data();
    frame.Parts.push_back(rows.substr(std::clamp<std::ptrdiff_t>(above, 0, rows.size())));
    *frame.Count += CountAtTop(scan).value_or(0);
  }
  return frame;
}

/// Of the part that is held. The start of a row could pass for a count.
std::string_view WholeLinesOf(const TextFile& file) {
  const std::string_view text = file.Text();
  return file.HoldsEnd() ? text : text.substr(0, text.find_last_of("\r\n") + 1);
}

/// Adds the steps from the count line that starts `rest` to the end of the file.
void AddSteps(TextFile& file, std::string_view rest, const octant::Progress& progress,
              StepIndex& index, Warnings& warnings) {
  const auto add = [&](std::string_view step) {
    const Frame frame = index.Format == ParticleFormat::Xyz ? XyzFrame(step) : Frame();
    index.Add(file, step, frame.Number ? frame.Number : frame.Time);
  };
  while (true) {
    octant::report(progress,
                   static_cast<double>(file.OffsetOf(rest)) / static_cast<double>(file.Size()));
    if (const std::vector<std::string_view> steps = SplitAtCounts(rest); !steps.empty()) {
      std::for_each(steps.begin(), steps.end() - 1, add);
      rest = steps.back();
    }
    if (file.HoldsEnd()) {
      break;
    }
    file.HoldMore(file.Text().substr(rest.data() - file.Text().data()));
    rest = WholeLinesOf(file);
  }
  // A table that a person has saved often lacks its last line end, so that alone is no sign.
  if (!index.Steps.empty() && EndingOf(ListingFrame(file, index.Format, rest)) == Ending::Cut) {
    warnings.push_back(CutOffWarning(file, rest));
  } else {
    add(rest);
  }
}

} // namespace

StepIndex IndexListing(TextFile& file, const octant::Progress& progress, Warnings& warnings) {
  const std::string_view text = WholeLinesOf(file);
  StepIndex index{ParticleFormat::Table, {}};
  if (LowerCase(std::filesystem::path(file.Name()).extension().string()) == ".pts") {
    index = {ParticleFormat::Pts, {{0, file.Size(), std::nullopt}}};
  } else if (IsXyz(text)) {
    index.Format = ParticleFormat::Xyz;
    AddSteps(file, FromCountLine(text), progress, index, warnings);
  } else if (const Frame first = TableFrame(text); first.Count) {
    AddSteps(file, FromCountOn(text, first), progress, index, warnings);
    index.Steps[0].Begin = 0;
  } else {
    index.Steps = {{0, file.Size(), std::nullopt}};
  }
  return index;
}

Frame ListingFrame(const TextFile& file, ParticleFormat format, std::string_view step) {
  if (format != ParticleFormat::Table) {
    return format == ParticleFormat::Xyz ? XyzFrame(step) : PtsFrame(step);
  }
  Frame frame = TableFrame(step);
  // A header above the first frame serves them all.
  if (Layout& shape = frame.Shape;
      file.OffsetOf(step) > 0 && (shape.Headings.empty() || shape.MayBeTitle)) {
    const Layout first = FindOpenLayout(file.Top(), AxisColumns());
    if (!first.Headings.empty() && !first.MayBeTitle) {
      shape.Headings = first.Headings;
      shape.Width = first.Width;
      shape.MayBeTitle = false;
    }
  }
  return frame;
}

} // namespace vtkOctant
