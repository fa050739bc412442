#include "assembly/PartList.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "assembly/PartFile.h"
#include "execution/error.h"
#include "support/Text.h"
#include "tables/Table.h"

namespace vtkOctant {
namespace {

namespace fs = std::filesystem;

enum PartColumn { FileColumn, MaterialColumn, NameColumn };

/// Any extension counts, so that a part in another format is an error, and not taken for a title.
bool LooksLikeFile(std::string_view field) {
  const std::string name = LowerCase(Bare(field));
  const std::size_t dot = name.find_last_not_of("abcdefghijklmnopqrstuvwxyz");
  return dot != std::string::npos && name[dot] == '.' && name.size() - dot > 2;
}

TableColumns PartColumns() {
  return {{{"file", "filename", "filepath", "path", "partfile", "meshfile", "stlfile", "stl",
            "mesh", "geometry", "part", "name"},
           LooksLikeFile},
          {{"material", "materialname", "materialid", "materials", "mat", "matid", "medium"},
           nullptr,
           TableColumn::Need::Optional},
          {{"name", "partname", "bodyname", "label"}, nullptr, TableColumn::Need::OnlyIfNamed}};
}

/// Sorts without regard to case, and with runs of digits by their value: part2 before Part10.
std::string NaturalKey(const std::string& name) {
  constexpr const char* digits = "0123456789";
  constexpr std::size_t widestNumber = 32;
  const std::string lower = LowerCase(name);
  std::string key;
  for (std::size_t at = 0; at < lower.size();) {
    const std::size_t count = std::strspn(&lower[at], digits);
    if (count > 0) {
      key.append(widestNumber - std::min(count, widestNumber), '0');
    }
    key.append(lower, at, std::max<std::size_t>(count, 1));
    at += std::max<std::size_t>(count, 1);
  }
  return key;
}

bool IsVisiblePart(const fs::directory_entry& entry) {
  std::error_code brokenLink;
  return entry.path().filename().string().front() != '.' && IsPartFile(entry.path()) &&
         !entry.is_directory(brokenLink);
}

std::vector<Part> PartsInFolder(const fs::path& folder) {
  std::map<std::pair<std::string, fs::path>, Part> sorted;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (IsVisiblePart(entry)) {
      sorted[{NaturalKey(entry.path().stem().string()), entry.path()}].File = entry.path();
    }
  }
  if (error) {
    throw octant::Error("Cannot read " + folder.string() + ": " + error.message() + ".");
  }
  if (sorted.empty()) {
    throw octant::Error(folder.string() + " holds no STL, OBJ or PLY file. Choose the folder " +
                        "that the parts are in, or a list of them.");
  }
  std::vector<Part> parts;
  parts.reserve(sorted.size());
  for (const auto& [key, part] : sorted) {
    parts.push_back(part);
  }
  return parts;
}

/// A list from Windows has backslashes, and may spell a name in another case than its file does.
fs::path Locate(const fs::path& folder, std::string written) {
  std::replace(written.begin(), written.end(), '\\', '/');
  fs::path found = folder;
  std::error_code unreadable;
  for (const fs::path& step : fs::path(written)) {
    std::vector<fs::path> matches;
    if (!fs::exists(found / step, unreadable)) {
      for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, unreadable)) {
        if (LowerCase(entry.path().filename().string()) == LowerCase(step.string())) {
          matches.push_back(entry.path().filename());
        }
      }
    }
    found /= matches.size() == 1 ? matches[0] : step;
  }
  return found;
}

/// A part without a name takes its file's, with the extension if others have the same stem.
void NameParts(std::vector<Part>& parts) {
  std::map<fs::path, int> stemCounts;
  for (const Part& part : parts) {
    ++stemCounts[part.File.stem()];
  }
  for (Part& part : parts) {
    if (part.Name.empty()) {
      part.Name =
          (stemCounts[part.File.stem()] > 1 ? part.File.filename() : part.File.stem()).string();
    }
  }
}

/// If any material is a name, all are: 304 beside "copper" is a steel.
PartList WithMaterials(std::vector<Part> parts, const std::vector<std::string>& materials) {
  const auto idIn = [](const std::string& text) { return AsIndex(ParseNumber(text)); };
  const bool areIds = std::all_of(materials.begin(), materials.end(), idIn);
  PartList list{std::move(parts), {}};
  std::map<std::string, int> ids;
  for (std::size_t body = 0; body < materials.size(); ++body) {
    const std::string& material = materials[body];
    const auto [entry, isNew] =
        ids.emplace(material, areIds ? idIn(material).value_or(0) : static_cast<int>(ids.size()));
    if (isNew && !areIds) {
      list.MaterialNames.push_back(material);
    }
    list.Parts[body].Material = entry->second;
  }
  return list;
}

PartList EachOfItsOwnMaterial(std::vector<Part> parts) {
  PartList list{std::move(parts), {}};
  for (Part& part : list.Parts) {
    part.Material = static_cast<int>(list.MaterialNames.size());
    list.MaterialNames.push_back(part.Name);
  }
  return list;
}

} // namespace

PartList ListParts(const fs::path& source) {
  std::vector<Part> parts;
  std::vector<std::string> materials;
  if (std::error_code unreadable; fs::is_directory(source, unreadable)) {
    parts = PartsInFolder(source);
  } else if (IsPartFile(source)) {
    parts.emplace_back().File = source;
  } else {
    for (Table table(source, PartColumns()); table.NextRow();) {
      parts.push_back({Locate(source.parent_path(), table.Text(FileColumn)),
                       table.HasValue(NameColumn) ? table.Text(NameColumn) : "", 0, table.Where()});
      if (table.HasColumn(MaterialColumn)) {
        materials.push_back(table.Text(MaterialColumn));
      }
    }
  }
  NameParts(parts);
  return materials.empty() ? EachOfItsOwnMaterial(std::move(parts))
                           : WithMaterials(std::move(parts), materials);
}

std::string DoubtAbout(const PartList& list) {
  std::map<std::string, std::string> spellings;
  for (const Part& part : list.Parts) {
    if (list.MaterialNames.empty() || part.Where.empty()) {
      break;
    }
    const std::string& name = list.MaterialNames[part.Material];
    const std::string& first = spellings.emplace(LowerCase(name), name).first->second;
    if (name != first) {
      return part.Where + Quoted(name) + " and " + Quoted(first) +
             " count as two materials. Spell them alike if they are one.";
    }
  }
  return "";
}

bool IsAssembly(const fs::path& source) {
  constexpr std::size_t enoughBytes = 1 << 14;
  try {
    if (fs::is_directory(source)) {
      return std::any_of(fs::directory_iterator(source), fs::directory_iterator(), IsVisiblePart);
    }
    const std::string extension = LowerCase(source.extension().string());
    if (extension != ".csv" && extension != ".tsv" && extension != ".txt") {
      return false;
    }
    Table table(source, PartColumns(), enoughBytes);
    return table.NextRow() && IsPartFile(table.Text(FileColumn));
  } catch (const std::runtime_error&) {
    return false;
  }
}

} // namespace vtkOctant
