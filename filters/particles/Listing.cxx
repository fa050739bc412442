#include "particles/Listing.h"

#include <algorithm>
#include <utility>

#include "particles/Boxed.h"
#include "particles/Ending.h"
#include "particles/Vocabulary.h"
#include "particles/Xyz.h"
#include "support/Text.h"
#include "tables/FindLayout.h"
#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

/// From the first line on that is only a count. It is empty if there is none.
std::string_view FromCountLine(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && !CountAtTop(TakeLine(rest));) {
    text = rest;
  }
  return text;
}

/// A run of lines that starts with a count, and ends before the next.
struct Counted {
  Span Text;
  std::size_t Count;
  std::size_t AfterCount;
};

/// Takes it from the start of `rest`.
Counted TakeCounted(TextFile& file, Span& rest) {
  std::string_view lines = file.HoldLines(rest);
  const std::size_t count = CountAtTop(TakeLine(lines)).value_or(0);
  const Span below{file.OffsetOf(lines), rest.End};
  // Titles and comments may make it longer than its count.
  const Span next = Search(file, AfterLines(file, below, count), FromCountLine);
  return {{std::exchange(rest, next).Begin, next.Begin}, count, below.Begin};
}

Frame TableFrame(TextFile& file, Span step) {
  Frame frame;
  frame.Shape = FindParticleLayout(HoldSample(file, step));
  frame.Rows = {file.OffsetOf(frame.Shape.Body), step.End};
  const std::string_view countLine = FromCountLine(frame.Shape.Top);
  frame.Count = CountAtTop(countLine);
  frame.CountOffset = file.OffsetOf(countLine);
  return frame;
}

Frame PtsFrame(TextFile& file, Span step) {
  const Frame top = TableFrame(file, step);
  std::vector<Span> scans;
  std::size_t total = 0;
  for (Span rest{top.CountOffset, step.End}; top.Count && !rest.IsEmpty();) {
    const Counted scan = TakeCounted(file, rest);
    // A header or an empty scan may come before the first row.
    scans.push_back({std::clamp(top.Rows.Begin, scan.AfterCount, scan.Text.End), scan.Text.End});
    total += scan.Count;
  }
  // The search has ended the views of the top.
  Frame frame = TableFrame(file, step);
  frame.Format = ParticleFormat::Pts;
  frame.Scans = scans;
  frame.Count = top.Count ? std::optional(total) : std::nullopt;
  return frame;
}

/// Adds the steps from the count line that starts `rest`.
void AddSteps(TextFile& file, Span rest, const octant::Progress& progress, StepIndex& index,
              Warnings& warnings) {
  do {
    octant::report(progress, static_cast<double>(rest.Begin) / static_cast<double>(file.Size()));
    const auto time = index.Format == ParticleFormat::Xyz ? XyzTime(file, rest) : std::nullopt;
    const Span step = TakeCounted(file, rest).Text;
    // A table that a person has saved often lacks its last line end, so that alone is no sign.
    if (rest.IsEmpty() && !index.Steps.empty() &&
        EndingOf(file, ListingFrame(file, index.Format, step)) == Ending::Cut) {
      warnings.push_back(CutOffWarning(file, step.Begin));
    } else {
      index.Steps.push_back({step, time});
    }
  } while (!rest.IsEmpty());
}

} // namespace

Layout FindParticleLayout(std::string_view text) {
  Layout layout = FindOpenLayout(text, AxisColumns());
  if (layout.FittingRows > 0) {
    return layout;
  }
  Layout flat = FindOpenLayout(text, {AxisColumns()[0], AxisColumns()[1]});
  return flat.FittingRows > 0 && !flat.Headings.empty() ? flat : layout;
}

StepIndex IndexListing(TextFile& file, const octant::Progress& progress, Warnings& warnings) {
  if (LowerCase(std::filesystem::path(file.Name()).extension().string()) == ".pts") {
    return {ParticleFormat::Pts, {{file.All(), std::nullopt}}};
  }
  StepIndex index{IsXyz(file) ? ParticleFormat::Xyz : ParticleFormat::Table, {}};
  if (index.Format == ParticleFormat::Xyz) {
    AddSteps(file, Search(file, file.All(), FromCountLine), progress, index, warnings);
    return index;
  }
  const Frame first = TableFrame(file, file.All());
  if (const std::vector<Span> tables = FindBoxedTables(file, first, warnings); !tables.empty()) {
    for (const Span table : tables) {
      index.Steps.push_back({table, std::nullopt});
    }
  } else if (first.Count) {
    AddSteps(file, {first.CountOffset, file.Size()}, progress, index, warnings);
    index.Steps[0].Text.Begin = 0;
  } else {
    index.Steps = {{file.All(), std::nullopt}};
  }
  return index;
}

Frame ListingFrame(TextFile& file, ParticleFormat format, Span step) {
  if (format != ParticleFormat::Table) {
    return format == ParticleFormat::Xyz ? XyzFrame(file, step) : PtsFrame(file, step);
  }
  Frame frame = TableFrame(file, step);
  if (step.Begin == 0) {
    return frame;
  }
  // A header above the first frame serves them all.
  Layout& shape = frame.Shape;
  const Layout first = FindParticleLayout(file.Top());
  shape.TopLines.insert(shape.TopLines.end(), first.TopLines.begin(), first.TopLines.end());
  if ((shape.Headings.empty() || shape.MayBeTitle) && !first.Headings.empty() &&
      !first.MayBeTitle) {
    shape.Headings = first.Headings;
    shape.Width = first.Width;
    shape.MayBeTitle = false;
  }
  return frame;
}

} // namespace vtkOctant
