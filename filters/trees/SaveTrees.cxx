#include "trees/SaveTrees.h"

#include <map>

#include "archive/Encoding.h"
#include "trees/Model.h"
#include "trees/TreeSections.h"

namespace vtkOctant {
namespace {

/// Writes each tree once, however many filters' defaults lead to it.
class TreeSaver {
public:
  TreeSaver(Job& job, SectionWriter& file) : Work(job), File(file) {}

  void SavePoints() {
    const auto index = this->Attempt([&] { return FetchPointIndex(this->Work, this->Work.Input); });
    if (index && (*index)->Tree.size() > 0) {
      this->Entries.push_back({TreeKind::Points, this->File.Count()});
      this->File.save((*index)->Tree);
      this->File.save((*index)->UnusableCount);
      this->File.save((*index)->BuildSeconds);
    }
  }

  /// For the filters that take no bodies, those that ignore materials, and those that use them.
  void SaveSurfaces() {
    if (!this->SaveSurface({}, octant::Copies::Few)) {
      return;
    }
    for (const char* materials : {"", DefaultMaterialArray}) {
      const BodySettings settings{BodiesFrom::Automatic, DefaultBodyArray, materials};
      const auto model = this->Attempt(
          [&] { return Model(this->Work, this->Work.Input, "Input", settings, this->Progress()); });
      if (!model) {
        return;
      }
      const RegionArrays regions = FindRegionArrays(this->Work.Input, settings);
      this->SaveSurface(regions, octant::Copies::Few);
      this->SaveSolids(*model, this->SaveSurface(model->GetIndex(), regions, octant::Copies::All));
    }
  }

  void Finish() { PutBytes(EncodeList(this->Entries), this->File); }

private:
  /// Lets the user abort.
  octant::Progress Progress() const { return octant::portion(this->Work.Progress, 0, 0); }

  /// The data is worth saving even if no filter could use it. A device's failure may be mended.
  template <class Build>
  auto Attempt(Build build) -> std::optional<decltype(build())> {
    const std::vector<std::string> warnings = this->Work.Warnings;
    try {
      auto built = build();
      // They are about the filters' results.
      this->Work.Warnings = warnings;
      return built;
    } catch (const octant::OutOfMemory&) {
      throw;
    } catch (const octant::DeviceFailure&) {
      throw;
    } catch (const octant::Error& error) {
      this->Work.Warnings.push_back(std::string("The data is saved, but not all its trees: ") +
                                    error.what());
      return std::nullopt;
    }
  }

  bool SaveSurface(const RegionArrays& regions, octant::Copies copies) {
    const auto index = this->Attempt([&] {
      return FetchSurfaceIndex(this->Work, this->Work.Input, "Input", this->Progress(),
                               octant::TriangleTree::defaultLeafSize, copies, regions);
    });
    if (index) {
      this->SaveSurface(*index, regions, copies);
    }
    return index.has_value();
  }

  /// Returns its first section.
  std::size_t SaveSurface(const std::shared_ptr<const SurfaceIndex>& index,
                          const RegionArrays& regions, octant::Copies copies) {
    const auto [saved, isNew] = this->Surfaces.try_emplace(index, this->File.Count());
    if (isNew) {
      this->Entries.push_back({TreeKind::Triangles, saved->second, copies, regions});
      SaveCells(index->Cells, this->File);
      this->File.save(index->Tree);
      this->File.save(index->Bounds);
      this->File.save(index->BuildSeconds);
    }
    return saved->second;
  }

  void SaveSolids(const Model& model, std::size_t tree) {
    const TreeEntry solids{
        TreeKind::Solids, this->File.Count(), {}, {}, tree, HashOf(model.GetKernelBodies())};
    if (std::none_of(this->Entries.begin(), this->Entries.end(), [&](const TreeEntry& entry) {
          return entry.Tree == solids.Tree && entry.Key == solids.Key;
        })) {
      this->Entries.push_back(solids);
      this->File.save(model.GetSolids());
    }
  }

  Job& Work;
  SectionWriter& File;
  std::vector<TreeEntry> Entries;
  /// Their first sections. Holding them also keeps the cache from building one twice.
  std::map<std::shared_ptr<const SurfaceIndex>, std::size_t> Surfaces;
};

} // namespace

void SaveTrees(Job& job, const TreeChoice& choice, SectionWriter& file) {
  PutBytes(TreeStamp, file);
  TreeSaver saver(job, file);
  if (choice.OverTriangles && HasFaces(job.Input)) {
    saver.SaveSurfaces();
  }
  octant::report(job.Progress, 0.8);
  // Over an image's points, which take no room themselves, a tree would dwarf the data.
  const auto listsPoints = [](const Block& block) { return block.Data->IsA("vtkPointSet") != 0; };
  if (choice.OverPoints && job.Input.Points.Total() > 0 &&
      std::all_of(job.Input.Parts.begin(), job.Input.Parts.end(), listsPoints)) {
    saver.SavePoints();
  }
  saver.Finish();
}

} // namespace vtkOctant
