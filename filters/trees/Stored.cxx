// The tree sections of a file are the stamp, the parts of one tree after another, and a list of
// the trees. Only the stamp is part of the format.
#include "trees/Stored.h"

#include <vtkPointSet.h>

#include <mutex>

#include "archive/Encoding.h"
#include "input/Values.h"
#include "output/Memory.h"
#include "storage/soundness.h"
#include "trees/Model.h"

namespace vtkOctant {
namespace {

using octant::cpuDevice;
using octant::requireSound;

/// No writer makes as many. Each costs a reader a pass over the data.
constexpr std::size_t MostTrees = 16;

enum class TreeKind { Points, Triangles, Solids };

struct Entry {
  TreeKind Kind;
  std::size_t FirstSection;
  // NOLINTBEGIN(*-member-init)
  /// What a tree over triangles was made with.
  octant::Copies Copies{};
  RegionArrays Regions{};
  /// For solids: the FirstSection of their tree, and the hash of their labels.
  std::size_t Tree{};
  /// For the others the reader hashes the data. That is never taken from the file.
  Fingerprint::Hash Key{};
  // NOLINTEND(*-member-init)
};

std::string EncodeList(const std::vector<Entry>& entries) {
  Encoder out;
  out.Number(entries.size());
  for (const Entry& entry : entries) {
    out.Number(entry.Kind);
    out.Number(entry.FirstSection);
    out.Number(entry.Copies);
    out.Text(entry.Regions.Body);
    out.Text(entry.Regions.Material);
    out.Number(entry.Tree);
    out.Number(entry.Key[0]);
    out.Number(entry.Key[1]);
  }
  return std::move(out.Bytes);
}

std::vector<Entry> DecodeList(std::string_view bytes) {
  Decoder in(bytes);
  std::vector<Entry> entries(in.Code(MostTrees));
  for (Entry& entry : entries) {
    entry = {in.Code(TreeKind::Solids),
             in.Number(),
             in.Code(octant::Copies::All),
             {std::string(in.Text()), std::string(in.Text())},
             in.Number(),
             {in.Number(), in.Number()}};
  }
  in.Finish();
  return entries;
}

/// All that solids depend on, besides their tree.
Fingerprint::Hash HashOf(const octant::Bodies& bodies) {
  Fingerprint fingerprint;
  fingerprint.AddNumber(static_cast<std::uint64_t>(bodies.from));
  fingerprint.AddNumber(bodies.count);
  const auto hashOfRun = [](const std::vector<octant::Index>& run) {
    return HashBytes(run.data(), run.size() * sizeof(octant::Index));
  };
  auto hashes = MapChunks<Fingerprint::Hash>(bodies.labels.size, [&](auto first, auto count) {
    std::vector<octant::Index> labels(count);
    bodies.labels.read(first, count, labels.data());
    return hashOfRun(labels);
  });
  hashes.push_back(hashOfRun(bodies.families));
  hashes.push_back(fingerprint.HashContent());
  return HashBytes(hashes.data(), hashes.size() * sizeof(Fingerprint::Hash));
}

/// How the triangles of one block lead back to its cells.
struct CellRun {
  std::uint64_t Triangles, FirstCell;
  /// Not 0 if a section lists the cell of each triangle.
  std::uint64_t IsListed;
};

void SaveCells(const CellMap& cells, SectionWriter& file) {
  std::vector<CellRun> runs;
  runs.reserve(cells.Parts.size());
  for (std::size_t part = 0; part < cells.Parts.size(); ++part) {
    runs.push_back({cells.Triangles.Size(part),
                    static_cast<std::uint64_t>(cells.Parts[part].FirstCell),
                    cells.Parts[part].Cells != nullptr});
  }
  file.save(runs);
  for (const CellMap::Part& part : cells.Parts) {
    if (part.Cells != nullptr) {
      file.put(cpuDevice(), part.Cells->GetPointer(0),
               part.Cells->GetNumberOfValues() * sizeof(vtkIdType));
    }
  }
}

CellMap::Part LoadCellRun(const CellRun& run, const Block& block, SectionCursor& sections) {
  const std::size_t cellCount = block.Data->GetNumberOfCells();
  if (run.IsListed == 0) {
    const bool hasCellLists = vtkPointSet::SafeDownCast(block.Data) != nullptr;
    requireSound(run.FirstCell <= cellCount &&
                 run.Triangles <= (hasCellLists ? cellCount - run.FirstCell : 0));
    return {nullptr, static_cast<vtkIdType>(run.FirstCell), block.FirstPartition};
  }
  requireSound(run.Triangles == sections.nextCount<vtkIdType>());
  const auto listed = NewArray<vtkIdType>("Cells", run.Triangles);
  vtkIdType* cells = listed->GetPointer(0);
  sections.take(cpuDevice(), cells);
  requireSound(CountIf(run.Triangles, [&](std::size_t triangle) {
                 return cells[triangle] < (triangle > 0 ? cells[triangle - 1] : 0) ||
                        cells[triangle] >= static_cast<vtkIdType>(cellCount);
               }) == 0);
  return {listed, 0, block.FirstPartition};
}

CellMap LoadCells(const Blocks& surface, SectionCursor& sections) {
  std::vector<CellRun> runs;
  sections.load(cpuDevice(), runs);
  requireSound(runs.size() == surface.Parts.size());
  CellMap cells;
  for (std::size_t part = 0; part < runs.size(); ++part) {
    cells.Parts.push_back(LoadCellRun(runs[part], surface.Parts[part], sections));
    cells.Triangles.Append(runs[part].Triangles);
  }
  return cells;
}

template <class T>
T LoadValue(SectionCursor& sections) {
  T value{};
  sections.load(cpuDevice(), value);
  return value;
}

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
    const Entry solids{
        TreeKind::Solids, this->File.Count(), {}, {}, tree, HashOf(model.GetKernelBodies())};
    if (std::none_of(this->Entries.begin(), this->Entries.end(), [&](const Entry& entry) {
          return entry.Tree == solids.Tree && entry.Key == solids.Key;
        })) {
      this->Entries.push_back(solids);
      this->File.save(model.GetSolids());
    }
  }

  Job& Work;
  SectionWriter& File;
  std::vector<Entry> Entries;
  /// Their first sections. Holding them also keeps the cache from building one twice.
  std::map<std::shared_ptr<const SurfaceIndex>, std::size_t> Surfaces;
};

} // namespace

struct StoredTrees {
  std::shared_ptr<const SectionReader> File;
  std::vector<Entry> Entries;
};

namespace {

/// The trees of all files that are open in the process, with those `added`.
std::vector<std::shared_ptr<const StoredTrees>> ListOpen(
    const std::shared_ptr<const StoredTrees>& added = nullptr) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<const StoredTrees>> known;
  const std::lock_guard lock(mutex);
  known.push_back(added);
  std::vector<std::shared_ptr<const StoredTrees>> open;
  for (const auto& weak : known) {
    if (auto trees = weak.lock()) {
      open.push_back(std::move(trees));
    }
  }
  known.assign(open.begin(), open.end());
  return open;
}

/// The result of `load(sections)`, or nothing if they are damaged.
template <class Load>
auto LoadEntry(Job& job, const StoredTrees& trees, const Entry& entry, Load load)
    -> std::optional<decltype(load(std::declval<SectionCursor&>()))> {
  std::string reason;
  try {
    SectionCursor sections(*trees.File, entry.FirstSection);
    return load(sections);
  } catch (const Malformed& error) {
    reason = error.what();
  } catch (const octant::Unsound&) {
    reason = "its parts do not fit together";
  }
  job.Warnings.push_back("A tree in " + trees.File->Name() + " is damaged (" + reason +
                         "), so it was built anew. Save the data again.");
  return std::nullopt;
}

/// The result of `load(sections, origin)` for the tree with this fingerprint.
template <class Index, class Load>
std::optional<Index> LoadIndex(Job& job, TreeKind kind, const Fingerprint& fingerprint, Load load) {
  for (const auto& trees : ListOpen()) {
    for (const Entry& entry : trees->Entries) {
      if (entry.Kind == kind && entry.Key == fingerprint.HashContent()) {
        return LoadEntry(job, *trees, entry, [&](SectionCursor& sections) {
          return load(sections, StoredPlace{trees, entry.FirstSection});
        });
      }
    }
  }
  return std::nullopt;
}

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

std::shared_ptr<const StoredTrees> OfferTrees(const std::shared_ptr<const SectionReader>& file,
                                              std::size_t first, const Blocks& data) {
  const auto bytesOf = [&](std::size_t section) {
    SectionCursor cursor(*file, section);
    return TakeBytes(cursor);
  };
  if (first == file->Count() || bytesOf(first) != TreeStamp) {
    return nullptr;
  }
  auto trees =
      std::make_shared<StoredTrees>(StoredTrees{file, DecodeList(bytesOf(file->Count() - 1))});
  for (Entry& entry : trees->Entries) {
    if (entry.Kind == TreeKind::Points) {
      entry.Key = OfPoints(data).HashContent();
    } else if (entry.Kind == TreeKind::Triangles) {
      entry.Key =
          OfSurface(data, octant::TriangleTree::defaultLeafSize, entry.Regions, entry.Copies)
              .HashContent();
    }
  }
  ListOpen(trees);
  return trees;
}

std::optional<SurfaceIndex> LoadSurfaceIndex(Job& job, const Blocks& surface,
                                             const Fingerprint& fingerprint) {
  const auto load = [&](SectionCursor& sections, const StoredPlace& origin) {
    CellMap cells = LoadCells(surface, sections);
    SurfaceIndex index{octant::TriangleTree(job.Device, cells.Triangles.Total(), sections),
                       std::move(cells), LoadValue<octant::Box>(sections),
                       LoadValue<double>(sections), origin};
    requireSound(isProper(index.Bounds));
    return index;
  };
  return LoadIndex<SurfaceIndex>(job, TreeKind::Triangles, fingerprint, load);
}

std::optional<PointIndex> LoadPointIndex(Job& job, const Blocks& points,
                                         const Fingerprint& fingerprint) {
  const auto load = [&](SectionCursor& sections, const StoredPlace& /*origin*/) {
    return PointIndex{octant::PointTree(job.Device, points.Points.Total(), sections),
                      LoadValue<std::size_t>(sections), LoadValue<double>(sections)};
  };
  return LoadIndex<PointIndex>(job, TreeKind::Points, fingerprint, load);
}

std::optional<octant::Solids> LoadSolids(Job& job, const SurfaceIndex& index,
                                         const octant::Bodies& bodies) {
  // Two builds number their nodes differently, so solids go only with the tree of their own file.
  const auto trees = index.Origin.File.lock();
  if (trees == nullptr || bodies.from == octant::Bodies::From::Shells) {
    return std::nullopt;
  }
  const Fingerprint::Hash key = HashOf(bodies);
  for (const Entry& entry : trees->Entries) {
    if (entry.Kind == TreeKind::Solids && entry.Tree == index.Origin.Section && entry.Key == key) {
      return LoadEntry(job, *trees, entry, [&](SectionCursor& sections) {
        return loadSolids(index.Tree, bodies.count, sections);
      });
    }
  }
  return std::nullopt;
}

} // namespace vtkOctant
