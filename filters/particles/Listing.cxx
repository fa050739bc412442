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
std::vector<std::string_view> SplitAtCounts(std::string_view text,
                                            const octant::Progress& progress) {
  const auto size = static_cast<double>(text.size());
  std::vector<std::string_view> blocks;
  while (!text.empty()) {
    octant::report(progress, 1 - static_cast<double>(text.size()) / size);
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
  const std::vector<std::string_view> scans = SplitAtCounts(FromCountOn(text, frame), {});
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

} // namespace

StepIndex IndexListing(const TextFile& file, const octant::Progress& progress, Warnings& warnings) {
  const std::string_view text = file.Text();
  StepIndex index;
  if (LowerCase(std::filesystem::path(file.Name()).extension().string()) == ".pts") {
    index.Format = ParticleFormat::Pts;
    index.Add(text, text, std::nullopt);
    return index;
  }
  index.Format = IsXyz(text) ? ParticleFormat::Xyz : ParticleFormat::Table;
  std::vector<std::string_view> steps{text};
  if (index.Format == ParticleFormat::Xyz) {
    steps = SplitAtCounts(FromCountLine(text), progress);
  } else if (const Frame first = TableFrame(text); first.Count) {
    steps = SplitAtCounts(FromCountOn(text, first), progress);
    steps[0] = text.substr(0, steps[0].data() + steps[0].size() - text.data());
  }
  // A table that a person has saved often lacks its last line end, so that alone is no sign.
  if (steps.size() > 1 && EndingOf(ListingFrame(file, index.Format, steps.back())) == Ending::Cut) {
    warnings.push_back(CutOffWarning(file, steps.back()));
    steps.pop_back();
  }
  for (const std::string_view step : steps) {
    const Frame frame = index.Format == ParticleFormat::Xyz ? XyzFrame(step) : Frame();
    index.Add(text, step, frame.Number ? frame.Number : frame.Time);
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
      step.data() != file.Text().data() && (shape.Headings.empty() || shape.MayBeTitle)) {
    const Layout first = FindOpenLayout(file.Text(), AxisColumns());
    if (!first.Headings.empty() && !first.MayBeTitle) {
      shape.Headings = first.Headings;
      shape.Width = first.Width;
      shape.MayBeTitle = false;
    }
  }
  return frame;
}

} // namespace vtkOctant
