// A mesh as the queries on bodies need it: its tree, its solids, and what the user calls them.
#pragma once

#include "input/Bodies.h"
#include "output/Catalog.h"
#include "trees/Fingerprint.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// All that is costly in it comes from the cache. It refers to the mesh, which must outlive it.
class Model {
public:
  /// Notes in the job what FetchSurfaceIndex does, and adds the fields SolidCount and SheetCount.
  /// `inputName` is the mesh's name in messages.
  Model(Job& job, const Blocks& mesh, const std::string& inputName, const BodySettings& settings,
        const octant::Progress& progress);

  const std::shared_ptr<const SurfaceIndex>& GetIndex() const { return this->Index; }
  const octant::TriangleTree& GetTree() const { return this->Index->Tree; }
  const CellMap& GetCells() const { return this->Index->Cells; }
  const octant::Solids& GetSolids() const { return this->Repaired->Solids; }
  /// By the kernels' body. Unless the settings name a material array, those that have an area are
  /// the user's bodies one to one, in ascending order.
  const std::vector<octant::Body>& GetBodies() const { return this->Repaired->Bodies; }
  /// What the solids are made from. It reads from this object.
  octant::Bodies GetKernelBodies() const { return this->Choice.ForKernels(*this->Labels); }

  /// The bodies that have an area. Throws if an id cannot be reported.
  Catalog ListBodies() const;
  /// Their materials. Throws if an id cannot be reported, or if a solid's surface has several.
  Catalog ListMaterials() const;

  bool HasMaterialArray() const { return !this->Choice.MaterialArrays.empty(); }
  /// The materials of the cells, of which one surface may have several. With a material array it
  /// therefore has no Places, and SinkOfCellMaterials takes triangles or -1 instead of bodies.
  Catalog ListCellMaterials() const;
  /// It reads from this object.
  octant::Sink<std::int32_t> SinkOfCellMaterials(const Column<int>& column) const;

  /// The filters that measure lengths cap the holes of solids.
  enum class Holes { Open, Capped };
  /// One warning, if there are sheets or capped holes.
  void WarnOfOpenBodies(Job& job, Holes holes) const;

private:
  struct SolidIndex {
    octant::Solids Solids;
    std::vector<octant::Body> Bodies;

    std::size_t bytes() const { return this->Solids.bytes(); }
  };

  /// The lowest and the highest material on each of the kernels' bodies.
  struct MaterialRanges {
    std::vector<double> Low, High;

    std::size_t bytes() const { return 2 * this->Low.size() * sizeof(double); }
  };

  Fingerprint Identify(bool withMaterials) const;
  MaterialRanges FindMaterialRanges() const;
  std::shared_ptr<const MaterialRanges> FetchMaterialRanges() const;

  /// The user's number for one of the kernels' bodies. It need not be a valid id.
  double LabelOf(std::size_t body) const;
  Names NameBodies() const;

  const Blocks& Mesh;
  std::string InputName;
  std::shared_ptr<const SurfaceIndex> Index;
  BodyChoice Choice;
  std::shared_ptr<const LabelSet> Labels;
  std::shared_ptr<const SolidIndex> Repaired;
};

} // namespace vtkOctant
