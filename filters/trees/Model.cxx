#include "trees/Model.h"

#include <iomanip>
#include <sstream>

#include "input/Names.h"
#include "support/Parallel.h"
#include "trees/Cache.h"

namespace vtkOctant {
namespace {

using octant::Body;

/// The share of the progress that the tree gets.
constexpr double Built = 0.5;

int ToId(double label, const std::string& property, const std::string& array) {
  constexpr int largest = std::numeric_limits<int>::max();
  if (label < 0 || label > largest || label != std::floor(label)) {
    std::ostringstream text;
    text << "The " << property << " '" << array << "' holds " << std::setprecision(15) << label
         << ", but ids must be whole numbers from 0 to " << largest
         << ", since -1 means outside. Renumber them, or choose None.";
    throw octant::Error(text.str());
  }
  return static_cast<int>(label);
}

octant::Copies CopiesFor(const Blocks& mesh, const BodySettings& settings) {
  const bool mayHaveBodies = mesh.Parts.size() > 1 || AnyHasCellArray(mesh, settings.BodyArray) ||
                             AnyHasCellArray(mesh, settings.MaterialArray);
  return mayHaveBodies ? octant::Copies::All : octant::Copies::Few;
}

std::shared_ptr<const SurfaceIndex> FetchIndex(Job& job, const Blocks& mesh,
                                               const std::string& inputName,
                                               const BodySettings& settings,
                                               const octant::Progress& progress) {
  const RegionArrays regions = FindRegionArrays(mesh, settings);
  if (regions.Divide() && settings.From == BodiesFrom::Shells) {
    throw octant::Error("The " + inputName +
                        " is a volume of several materials, whose walls join "
                        "them into one shell. Change BodiesFrom, or set MaterialArray to None.");
  }
  return FetchSurfaceIndex(job, mesh, inputName, progress, octant::TriangleTree::defaultLeafSize,
                           CopiesFor(mesh, settings), regions);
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

Model::Model(Job& job, const Blocks& mesh, const std::string& inputName,
             const BodySettings& settings, const octant::Progress& progress)
    : Mesh(mesh),
      InputName(inputName),
      Index(FetchIndex(job, mesh, inputName, settings, octant::portion(progress, 0, Built))),
      Choice(mesh, this->Index->Cells, settings) {
  octant::report(progress, Built);
  const std::string& materials = settings.MaterialArray;
  if (IsChosen(materials) && !this->HasMaterialArray() && AnyHasCellArray(mesh, materials)) {
    job.Warnings.push_back("Not every cell of the " + inputName + " has one number in '" +
                           materials + "', so each body is taken as a material of its own.");
  }
  Cache& cache = Cache::GetInstance();
  this->Labels = cache.Fetch<LabelSet>(job.Device, this->Identify(true), [this] {
    return std::make_shared<LabelSet>(this->Choice.FindLabels());
  });
  // Materials that divide no body leave the solids as all other filters have them.
  const bool split = this->Labels->SplitsBodies() && settings.From != BodiesFrom::Shells;
  this->Repaired = cache.Fetch<SolidIndex>(job.Device, this->Identify(split), [this] {
    octant::Solids solids = findSolids(this->GetTree(), this->Choice.ForKernels(*this->Labels));
    std::vector<Body> bodies = download(solids.bodies);
    return std::make_shared<SolidIndex>(SolidIndex{std::move(solids), std::move(bodies)});
  });
  const octant::Solids& solids = this->GetSolids();
  AddField<vtkIdType>(job.Fields, (settings.Prefix + "SolidCount").c_str(), {solids.solidCount});
  AddField<vtkIdType>(job.Fields, (settings.Prefix + "SheetCount").c_str(), {solids.sheetCount});
  octant::report(progress, 1);
}

Fingerprint Model::Identify(bool withMaterials) const {
  Fingerprint fingerprint;
  fingerprint.AddRevision(this->Mesh);
  fingerprint.AddNumber(this->Index->Serial);
  fingerprint.AddNumber(static_cast<std::uint64_t>(this->Choice.Settings.From));
  for (vtkDataArray* array : this->Choice.BodyArrays) {
    fingerprint.AddArray(array);
  }
  if (withMaterials) {
    for (vtkDataArray* array : this->Choice.MaterialArrays) {
      fingerprint.AddArray(array);
    }
  }
  return fingerprint;
}

Catalog Model::ListBodies() const {
  const BodySettings& settings = this->Choice.Settings;
  const std::vector<Label>& labels = this->Labels->Labels;
  if (settings.From == BodiesFrom::Array) {
    const std::string property = settings.Prefix + "BodyArray";
    return MakeCatalog(
        this->GetBodies(), NamesOf(this->Mesh, settings.BodyArray, DefaultBodyArray),
        [&](std::size_t body) { return ToId(labels[body].Body, property, settings.BodyArray); });
  }
  if (settings.From == BodiesFrom::Shells) {
    return MakeCatalog(this->GetBodies(), {},
                       [](std::size_t shell) { return static_cast<int>(shell); });
  }
  Names names = NamesOf(this->Mesh, "", DefaultBodyArray);
  for (const Block& block : this->Mesh.Parts) {
    if (!block.Name.empty()) {
      names.try_emplace(block.Number, block.Name);
    }
  }
  return MakeCatalog(this->GetBodies(), names, [&](std::size_t body) {
    return this->Mesh.Parts[static_cast<std::size_t>(labels[body].Body)].Number;
  });
}

Model::MaterialRanges Model::FindMaterialRanges() const {
  const std::vector<Body>& bodies = this->GetBodies();
  MaterialRanges ranges{std::vector(bodies.size(), octant::infinity),
                        std::vector(bodies.size(), -octant::infinity)};
  const auto note = [&ranges](std::size_t body, double material) {
    ranges.Low[body] = std::min(ranges.Low[body], material);
    ranges.High[body] = std::max(ranges.High[body], material);
  };
  if (this->Choice.Settings.From != BodiesFrom::Shells) {
    for (std::size_t body = 0; body < bodies.size(); ++body) {
      note(bodies[body].joinedTo, this->Labels->Labels[body].Material);
    }
    return ranges;
  }

  const std::vector<std::int32_t> shells =
      download(bodiesOfTriangles(this->GetTree(), this->GetSolids()));
  const auto findRuns = [&](std::size_t first, std::size_t count) {
    std::vector<Label> labels = this->Choice.Read(first, count);
    for (std::size_t index = 0; index < count; ++index) {
      labels[index].Body = shells[first + index];
    }
    return std::vector(labels.begin(), std::unique(labels.begin(), labels.end()));
  };
  for (const std::vector<Label>& runs : MapChunks<std::vector<Label>>(shells.size(), findRuns)) {
    for (const Label& run : runs) {
      if (run.Body >= 0) {
        note(static_cast<std::size_t>(run.Body), run.Material);
      }
    }
  }
  return ranges;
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

  const auto ranges = Cache::GetInstance().Fetch<MaterialRanges>(
      this->GetTree().device(), this->Identify(true),
      [this] { return std::make_shared<MaterialRanges>(this->FindMaterialRanges()); });
  const std::string& array = this->Choice.Settings.MaterialArray;
  const Names names = NamesOf(this->Mesh, array, DefaultMaterialArray);
  const auto title = [&](int id) {
    return names.count(id) > 0 ? names.at(id) : std::to_string(id);
  };
  const std::string property = "MaterialArray";
  return MakeCatalog(this->GetBodies(), names, [&](std::size_t body) {
    const int low = ToId(ranges->Low[body], property, array);
    const int high = ToId(ranges->High[body], property, array);
    if (low != high && this->GetBodies()[body].kind == Body::Kind::Solid) {
      const Catalog bodies = this->ListBodies();
      throw octant::Error("Body " + bodies.Title(bodies.Places[body]) + " of the " +
                          this->InputName + " has the materials " + title(low) + " and " +
                          title(high) +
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
  return MakeCatalog(std::move(ids), NamesOf(this->Mesh, array, DefaultMaterialArray));
}

octant::Sink<std::int32_t> Model::SinkOfCellMaterials(const Column<int>& column) const {
  const auto materialOf = [this](std::int32_t triangle) {
    if (triangle < 0) {
      return -1;
    }
    const CellMap& cells = this->GetCells();
    const std::size_t part = cells.Triangles.PartOf(triangle);
    const vtkIdType cell = cells.CellOf(part, triangle - cells.Triangles.Start(part));
    return static_cast<int>(this->Choice.MaterialArrays[part]->GetComponent(cell, 0));
  };
  return [=](std::size_t first, std::size_t count, const std::int32_t* chunk) {
    column.Scatter(first, count, chunk, [&](auto* source, int* target, std::size_t size) {
      std::transform(source, source + size, target, materialOf);
    });
  };
}

void Model::WarnOfCappedHoles(Job& job) const {
  std::size_t holes = 0;
  for (const Body& body : this->GetBodies()) {
    holes += body.kind == Body::Kind::Solid ? body.holeCount : 0;
  }
  if (holes > 0) {
    job.Warnings.push_back("Capped " + Counted(holes, "hole") + " in the solids of the " +
                           this->InputName + " to measure lengths.");
  }
}

} // namespace vtkOctant
