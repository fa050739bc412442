#include "input/OuterPoints.h"

#include <memory>

#include "input/Seams.h"
#include "input/Triangles.h"

namespace vtkOctant {
namespace {

/// By point. Empty if there is no volume.
std::vector<bool> FindInnerPoints(const Blocks& blocks) {
  std::vector<bool> isInner;
  for (std::size_t part = 0; part < blocks.Parts.size();) {
    for (const Partition& partition : FindSurfaces(blocks, part)) {
      const Block& block = blocks.Parts[part];
      const auto start = static_cast<std::ptrdiff_t>(blocks.Points.Start(part++));
      const bool isSurface = partition.Data != nullptr && partition.Skin.empty();
      if (isSurface || !HasFaces(Blocks(block.Data))) {
        continue;
      }
      isInner.resize(blocks.Points.Total());
      std::fill_n(isInner.begin() + start, block.Data->GetNumberOfPoints(), true);
      for (const PolygonList& polygons : partition.Skin) {
        for (const vtkIdType point : polygons.Points) {
          isInner[start + point] = false;
        }
      }
    }
  }
  return isInner;
}

template <class T>
octant::PointSource Without(std::vector<bool> flags, const octant::Source<octant::Vec3<T>>& all) {
  const auto isInner = std::make_shared<const std::vector<bool>>(std::move(flags));
  const auto read = [all, isInner](std::size_t first, std::size_t count, octant::Vec3<T>* chunk) {
    all.read(first, count, chunk);
    for (std::size_t index = 0; index < count; ++index) {
      if ((*isInner)[first + index]) {
        chunk[index].x = std::numeric_limits<T>::quiet_NaN();
      }
    }
  };
  return octant::Source<octant::Vec3<T>>{all.size, read};
}

} // namespace

octant::PointSource JoinOuterPoints(const Blocks& blocks) {
  octant::PointSource all = JoinPoints(blocks.Parts, GhostPoints::Drop);
  std::vector<bool> isInner = FindInnerPoints(blocks);
  if (isInner.empty()) {
    return all;
  }
  return std::visit([&](const auto& source) { return Without(std::move(isInner), source); }, all);
}

} // namespace vtkOctant
