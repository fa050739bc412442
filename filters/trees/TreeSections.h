// The tree sections of a file are the stamp, the parts of one tree after another, and a list of
// the trees. Only the stamp is part of the format.
#pragma once

#include "archive/Sections.h"
#include "trees/Fingerprint.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// Names the sources that the trees and their sections come from. The build computes it.
extern const char* const TreeStamp;

enum class TreeKind { Points, Triangles, Solids };

struct TreeEntry {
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

std::string EncodeList(const std::vector<TreeEntry>& entries);
std::vector<TreeEntry> DecodeList(std::string_view bytes);

/// All that solids depend on, besides their tree.
Fingerprint::Hash HashOf(const octant::Bodies& bodies);

void SaveCells(const CellMap& cells, SectionWriter& file);
/// Throws Unsound unless they are cells of `surface`.
CellMap LoadCells(const Blocks& surface, SectionCursor& sections);

} // namespace vtkOctant
