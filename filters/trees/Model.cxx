#include "trees/Model.h"

#include "support/Parallel.h"
#include "trees/Cache.h"
#include "trees/Stored.h"

namespace vtkOctant {
namespace {

using octant::Body;

/// The share of the progress that the tree gets.
constexpr double Built = 0.5;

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

void AddLabels(const std::vector<vtkDataArray*>& arrays, const Numbering& ids,
               Fingerprint& fingerprint) {
  for (vtkDataArray* array : arrays) {
    fingerprint.AddArray(array);
  }
  for (const auto& changes : ids.GetChanges()) {
    fingerprint.AddNumber(changes.size());
    for (const auto& [value, id] : changes) {
      fingerprint.AddNumber(octant::bitCast<std::uint64_t>(value));
      fingerprint.AddNumber(id);
    }
  }
}

void WarnOfUnusedMaterials(Job& job, const Blocks& mesh, const std::string& inputName,
                           const std::string& array) {
  // Poly data mostly has such a point array from an earlier filter, and not as its labels.
  const auto isOnPoints = [&](const Block& block) {
    return block.Data->IsA("vtkPolyData") == 0 &&
           FindScalars(block.Data, vtkDataObject::POINT, array) != nullptr;
  };
  const std::string outcome = ", so each body is taken as a material of its own.";
  if (AnyHasCellArray(mesh, array)) {
    job.Warnings.push_back("Not every cell of the " + inputName + " has one number in '" + array +
                           "'" + outcome);
  } else if (std::any_of(mesh.Parts.begin(), mesh.Parts.end(), isOnPoints)) {
    job.Warnings.push_back("The " + inputName + " has '" + array + "' only on its points" +
                           outcome + " Choose a mesh that has it on its cells.");
  }
}

} // namespace

Model::Model(Job& job, const Blocks& mesh, const std::string& inputName,
             const BodySettings& settings, const octant::Progress& progress)
    : Mesh(mesh),
      InputName(inputName),
      Index(FetchIndex(job, mesh, inputName, settings, octant::portion(progress, 0, Built))),
      Choice(mesh, this->Index->Cells, settings) {
  octant::report(progress, Built);
  if (IsChosen(settings.MaterialArray) && !this->HasMaterialArray()) {
    WarnOfUnusedMaterials(job, mesh, inputName, settings.MaterialArray);
  }
  Cache& cache = Cache::GetInstance();
  this->Labels = cache.Fetch<LabelSet>(job.Device, this->Identify(true), [this] {
    return std::make_shared<LabelSet>(this->Choice.FindLabels());
  });
  // Materials that divide no body leave the solids as all other filters have them.
  const bool split = this->Labels->SplitsBodies() && settings.From != BodiesFrom::Shells;
  this->Repaired = cache.Fetch<SolidIndex>(job.Device, this->Identify(split), [&] {
    const octant::Bodies labels = this->GetKernelBodies();
    auto stored = LoadSolids(job, *this->Index, labels);
    octant::Solids solids = stored ? std::move(*stored) : findSolids(this->GetTree(), labels);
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
  fingerprint.AddOrigin(this->Mesh);
  fingerprint.AddNumber(this->Index->Serial);
  fingerprint.AddNumber(static_cast<std::uint64_t>(this->Choice.Settings.From));
  AddLabels(this->Choice.BodyArrays, this->Choice.BodyIds, fingerprint);
  if (withMaterials) {
    AddLabels(this->Choice.MaterialArrays, this->Choice.MaterialIds, fingerprint);
  }
  return fingerprint;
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

std::shared_ptr<const Model::MaterialRanges> Model::FetchMaterialRanges() const {
  return Cache::GetInstance().Fetch<MaterialRanges>(
      this->GetTree().device(), this->Identify(true),
      [this] { return std::make_shared<MaterialRanges>(this->FindMaterialRanges()); });
}

} // namespace vtkOctant
