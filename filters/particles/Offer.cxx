#include "particles/Offer.h"

#include <algorithm>
#include <set>

#include "particles/Dump.h"
#include "particles/Listing.h"
#include "particles/Vocabulary.h"
#include "particles/Xyz.h"
#include "support/Text.h"
#include "tables/Header.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

/// `top` is what stands above the first values.
bool IsTecplot(std::string_view top) {
  RowScanner scanner(top, {'='});
  for (Row row; scanner.ReadRow(row);) {
    if (row.Fields.size() > 1 &&
        (NameIn(row.Fields[0]) == "variables" || StartsWith(LowerCase(row.Fields[0]), "zone "))) {
      return true;
    }
  }
  return false;
}

/// It starts with the dimensions of its grids, and goes on in rows of another width.
bool IsPlot3d(std::string_view text) {
  RowScanner scanner(CountAtTop(text) ? AfterLines(text, 1) : text, {' '});
  const auto isCount = [](std::string_view field) { return ParseCount(field).value_or(0) > 0; };
  Row first;
  Row second;
  return scanner.ReadRow(first) && scanner.ReadRow(second) && first.Fields.size() % 3 == 0 &&
         std::all_of(first.Fields.begin(), first.Fields.end(), isCount) &&
         first.Fields.size() != second.Fields.size();
}

bool IsTable(TextFile& file, const std::string& extension) {
  const Layout layout = FindParticleLayout(file.Top());
  const bool hasPosition =
      layout.Width >= 3 || (layout.Width == 2 && layout.Headings.size() == 2 &&
                            IsAmong(NameIn(layout.Headings[0].Label), AxisColumns()[0].Names));
  return IsXyz(file) || (!layout.Body.empty() && hasPosition && !IsTecplot(layout.Top) &&
                         !(extension == ".xyz" && IsPlot3d(file.Top())));
}

} // namespace

bool IsParticleFile(const std::filesystem::path& path) {
  static const std::set<std::string> dumps{".dump", ".lammpstrj", ".liggghts"};
  static const std::set<std::string> packed{".bin", ".gz", ".zst"};
  static const std::set<std::string> tables{".asc", ".csv", ".dat", ".extxyz",
                                            ".pts", ".tsv", ".txt", ".xyz"};
  const std::string extension = LowerCase(path.extension().string());
  const bool isNamedDump = StartsWith(path.filename().string(), "dump") ||
                           dumps.count(LowerCase(path.stem().extension().string())) > 0;
  if (dumps.count(extension) > 0 || (isNamedDump && packed.count(extension) > 0)) {
    return true;
  }
  try {
    TextFile file(path, 0);
    return IsDump(file.Top()) || (tables.count(extension) > 0 && IsTable(file, extension));
  } catch (const std::runtime_error&) {
    return false;
  }
}

} // namespace vtkOctant
