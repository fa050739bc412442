// What the user calls a model's bodies and materials, in results and in messages.
#include <iomanip>
#include <set>
#include <sstream>

#include "support/Text.h"
#include "tables/Table.h"
#include "trees/Model.h"

namespace vtkOctant {
namespace {

using octant::Body;

constexpr std::size_t MostSheetsNamed = 3;

int ToId(double label, const std::string& property, const std::string& array) {
  if (const std::optional<int> id = AsIndex(label)) {
    return *id;
  }
  throw octant::Error("The " + property + " '" + array + "' holds " + NumberText(label) +
                      ", but ids must be whole numbers from 0 to " +
                      std::to_string(std::numeric_limits<int>::max()) +
                      ", since -1 means outside. Renumber them, or choose None.");
}

/// The name if there is one, and else the label.
std::string TitleOf(double label, const Names& names) {
  const std::optional<int> id = AsIndex(label);
  if (!id) {
    return NumberText(label);
  }
  return names.count(*id) > 0 ? names.at(*id) : std::to_string(*id);
}

std::string DescribeSheets(const std::set<double>& sheets, const Names& names,
                           const std::string& inputName) {
  std::string titles;
  auto sheet = sheets.begin();
  for (std::size_t named = 0; named < MostSheetsNamed && sheet != sheets.end(); ++named) {
    titles += (named > 0 ? ", " : "") + TitleOf(*sheet++, names);
  }
  return "The " + inputName + " has " + Counted(sheets.size(), "sheet") +
         ", too open to have an inside: " + (sheets.size() == 1 ? "body " : "bodies ") + titles +
         (sheet != sheets.end() ? " and more" : "") + ". Octant Mesh Check shows the open edges.";
}

/// Without Places.
Catalog MakeCatalog(std::vector<int> ids, const Names& names) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  Catalog catalog;
  for (const int id : ids) {
    const auto name = names.find(id);
    catalog.Names.push_back(name != names.end() ? name->second : "");
  }
  catalog.Ids = std::move(ids);
  return catalog;
}

/// `idOf(body)` is asked only about bodies that have an area.
template <class IdOf>
Catalog MakeCatalog(const std::vector<Body>& bodies, const Names& names, IdOf idOf) {
  std::vector<int> ids(bodies.size());
  std::vector<int> present;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    if (bodies[body].kind != Body::Kind::Nothing) {
      ids[body] = idOf(body);
      present.push_back(ids[body]);
    }
  }
  Catalog catalog = MakeCatalog(std::move(present), names);
  const std::vector<int>& distinct = catalog.Ids;
  for (const Body& body : bodies) {
    const auto place = std::lower_bound(distinct.begin(), distinct.end(), ids[body.joinedTo]);
    catalog.Places.push_back(static_cast<octant::Index>(place - distinct.begin()));
  }
  return catalog;
}

} // namespace

double Model::LabelOf(std::size_t body) const {
  if (this->Choice.Settings.From == BodiesFrom::Shells) {
    return static_cast<double>(body);
  }
  const double label = this->Labels->Labels[body].Body;
  return this->Choice.Settings.From == BodiesFrom::Array
             ? label
             : this->Mesh.Parts[static_cast<std::size_t>(label)].Number;
}

Names Model::NameBodies() const {
  if (this->Choice.Settings.From != BodiesFrom::Blocks) {
    return this->Choice.BodyIds.GetNames();
  }
  Names names = NamesOf(this->Mesh, "", DefaultBodyArray);
  for (const Block& block : this->Mesh.Parts) {
    if (!block.Name.empty()) {
      names.try_emplace(block.Number, block.Name);
    }
  }
  return names;
}

Catalog Model::ListBodies() const {
  const BodySettings& settings = this->Choice.Settings;
  const std::string property = settings.Prefix + "BodyArray";
  return MakeCatalog(this->GetBodies(), this->NameBodies(), [&](std::size_t body) {
    return ToId(this->LabelOf(body), property, settings.BodyArray);
  });
}

Catalog Model::ListMaterials() const {
  if (!this->HasMaterialArray()) {
    Catalog materials = this->ListBodies();
    const Names names = NamesOf(this->Mesh, "", DefaultMaterialArray);
    for (std::size_t place = 0; place < materials.Ids.size(); ++place) {
      if (const auto name = names.find(materials.Ids[place]); name != names.end()) {
        materials.Names[place] = name->second;
      }
    }
    return materials;
  }

  const auto ranges = this->FetchMaterialRanges();
  const std::string& array = this->Choice.Settings.MaterialArray;
  const Names& names = this->Choice.MaterialIds.GetNames();
  const std::string property = "MaterialArray";
  return MakeCatalog(this->GetBodies(), names, [&](std::size_t body) {
    const int low = ToId(ranges->Low[body], property, array);
    const int high = ToId(ranges->High[body], property, array);
    if (low != high && this->GetBodies()[body].kind == Body::Kind::Solid) {
      const Catalog bodies = this->ListBodies();
      throw octant::Error("Body " + bodies.Title(bodies.Places[body]) + " of the " +
                          this->InputName + " has the materials " + TitleOf(low, names) + " and " +
                          TitleOf(high, names) +
                          " on one closed surface, so its inside has no single material. Give "
                          "each material a closed surface, or set MaterialArray to None.");
    }
    return low;
  });
}

Catalog Model::ListCellMaterials() const {
  if (!this->HasMaterialArray()) {
    return this->ListMaterials();
  }
  const std::string& array = this->Choice.Settings.MaterialArray;
  std::vector<int> ids;
  for (const Label& label : this->Labels->Labels) {
    ids.push_back(ToId(label.Material, "MaterialArray", array));
  }
  return MakeCatalog(std::move(ids), this->Choice.MaterialIds.GetNames());
}

octant::Sink<std::int32_t> Model::SinkOfCellMaterials(const Column<int>& column) const {
  const auto materialOf = [this](std::int32_t triangle) {
    if (triangle < 0) {
      return -1;
    }
    const CellMap& cells = this->GetCells();
    const std::size_t part = cells.Triangles.PartOf(triangle);
    const vtkIdType cell = cells.CellOf(part, triangle - cells.Triangles.Start(part));
    double material = this->Choice.MaterialArrays[part]->GetComponent(cell, 0);
    this->Choice.MaterialIds.Apply(part, &material, 1);
    return static_cast<int>(material);
  };
  return [=](std::size_t first, std::size_t count, const std::int32_t* chunk) {
    column.Scatter(first, count, chunk, [&](auto* source, int* target, std::size_t size) {
      std::transform(source, source + size, target, materialOf);
    });
  };
}

void Model::WarnOfOpenBodies(Job& job, Holes holes) const {
  const std::vector<Body>& bodies = this->GetBodies();
  std::size_t holeCount = 0;
  std::set<double> sheets;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    holeCount += bodies[body].kind == Body::Kind::Solid ? bodies[body].holeCount : 0;
    if (bodies[body].kind == Body::Kind::Sheet) {
      sheets.insert(this->LabelOf(body));
    }
  }
  std::string text;
  if (holes == Holes::Capped && holeCount > 0) {
    text = "Capped " + Counted(holeCount, "hole") + " in the solids of the " + this->InputName +
           " to measure lengths.";
  }
  if (!sheets.empty()) {
    text += (text.empty() ? "" : " ") + DescribeSheets(sheets, this->NameBodies(), this->InputName);
  }
  if (!text.empty()) {
    job.Warnings.push_back(text);
  }
}

} // namespace vtkOctant
