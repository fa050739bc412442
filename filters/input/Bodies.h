// Which body and material each triangle of a surface has.
#pragma once

#include <tuple>

#include "input/Numbering.h"
#include "input/Triangles.h"
#include "mesh/solids.h"

namespace vtkOctant {

/// In the order of the `BodiesFrom` property.
enum class BodiesFrom { Automatic, Array, Blocks, Shells };

constexpr const char* DefaultBodyArray = "Body";
constexpr const char* DefaultMaterialArray = "Material";

/// What a volume stands for.
enum class VolumeSkin { OfRegions, Outer };

/// What a filter's properties say about one mesh.
struct BodySettings {
  bool ReadsBodyArray() const {
    return this->From == BodiesFrom::Automatic || this->From == BodiesFrom::Array;
  }

  BodiesFrom From = BodiesFrom::Automatic;
  std::string BodyArray = DefaultBodyArray;
  /// Empty in a filter that has no use for materials.
  std::string MaterialArray{}; // NOLINT(*-member-init)
  /// What the names of these properties and of their field data start with, in a filter that has
  /// them for two meshes.
  std::string Prefix{}; // NOLINT(*-member-init)
  VolumeSkin Volumes = VolumeSkin::OfRegions;
};

struct Label {
  /// The id from the body array, or else the block's Block::FirstPartition. 0 for shells.
  double Body = 0;
  /// 0 without a material array.
  double Material = 0;

  bool operator==(const Label& other) const {
    return this->Body == other.Body && this->Material == other.Material;
  }
  bool operator<(const Label& other) const {
    return std::tie(this->Body, this->Material) < std::tie(other.Body, other.Material);
  }
};

/// The labels that occur on a surface. The kernels know each by its place here, so a body of
/// several materials is several bodies to them.
struct LabelSet {
  /// Ascending.
  std::vector<Label> Labels;

  bool SplitsBodies() const;
  std::size_t bytes() const { return this->Labels.size() * sizeof(Label); }
};

/// The settings, resolved against a surface. It refers to the surface's arrays and to `cells`.
struct BodyChoice {
  /// Throws if an array that was asked for is missing.
  BodyChoice(const Blocks& surface, const CellMap& cells, const BodySettings& settings);

  /// Of the triangles [first, first + count).
  std::vector<Label> Read(std::size_t first, std::size_t count) const;

  /// Throws if a label is NaN.
  LabelSet FindLabels() const;

  /// The result reads from this object and from `set`.
  octant::Bodies ForKernels(const LabelSet& set) const;

  /// Its `From` is never Automatic.
  BodySettings Settings;
  /// By block, null where a block has no triangles. Empty if the array is not used.
  std::vector<vtkDataArray*> BodyArrays, MaterialArrays;
  /// Of those arrays, where they are used.
  Numbering BodyIds, MaterialIds;

private:
  const CellMap* Cells;
};

} // namespace vtkOctant
