#include "trees/Stored.h"

#include <mutex>

#include "archive/Encoding.h"
#include "storage/soundness.h"
#include "trees/TreeSections.h"

namespace vtkOctant {

struct StoredTrees {
  std::shared_ptr<const SectionReader> File;
  std::vector<TreeEntry> Entries;
};

namespace {

template <class T>
T LoadValue(SectionCursor& sections) {
  T value{};
  sections.load(octant::cpuDevice(), value);
  return value;
}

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
auto LoadEntry(Job& job, const StoredTrees& trees, const TreeEntry& entry, Load load)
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
    for (const TreeEntry& entry : trees->Entries) {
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
  for (TreeEntry& entry : trees->Entries) {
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
    octant::requireSound(isProper(index.Bounds));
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
  for (const TreeEntry& entry : trees->Entries) {
    if (entry.Kind == TreeKind::Solids && entry.Tree == index.Origin.Section && entry.Key == key) {
      return LoadEntry(job, *trees, entry, [&](SectionCursor& sections) {
        return loadSolids(index.Tree, bodies.count, sections);
      });
    }
  }
  return std::nullopt;
}

} // namespace vtkOctant
