#include "assembly/Weld.h"

#include <xxhash.h>

#include <cmath>

#include "execution/atomic.h"
#include "output/Cells.h"

namespace vtkOctant {
namespace {

using octant::Vec3f;

/// An open hash table of corners, with a slot for each position.
class CornerTable {
public:
  CornerTable(const Vec3f* corners, std::size_t count)
      : Corners(corners), Size(count + count / 4), Entries(NewMapped<std::uint64_t>(this->Size)) {
    ForEach(this->Size, [this](std::size_t slot) { (*this)[slot] = Vacant; });
  }

  /// The lowest corner that was put there.
  std::uint64_t& operator[](std::size_t slot) { return this->Entries.get()[slot]; }

  std::size_t HomeOf(std::size_t corner) const {
    // Adding zero turns -0 into +0.
    const Vec3f position = this->Corners[corner] + Vec3f{0, 0, 0};
    // NaN equals nothing, so such corners would all pile up behind one slot.
    const bool hasNan = std::isnan(position.x) || std::isnan(position.y) || std::isnan(position.z);
    return XXH3_64bits_withSeed(&position, sizeof(position), hasNan ? corner : 0) % this->Size;
  }

  /// Returns the corner's slot. Any threads may insert at once.
  std::size_t Insert(std::uint64_t corner, std::size_t home) {
    for (std::size_t slot = home;; slot = slot + 1 < this->Size ? slot + 1 : 0) {
      std::uint64_t held = octant::atomic::load((*this)[slot]);
      if (held == Vacant) {
        held = octant::atomic::replaceIf((*this)[slot], Vacant, corner);
      }
      if (held == Vacant || this->Corners[held] == this->Corners[corner]) {
        octant::atomic::lower((*this)[slot], corner);
        return slot;
      }
    }
  }

private:
  static constexpr std::uint64_t Vacant = ~std::uint64_t{0};

  const Vec3f* Corners;
  std::size_t Size;
  Mapped<std::uint64_t> Entries;
};

/// By corner, the first one at its position.
Mapped<std::size_t> FindFirstAlike(const Vec3f* corners, std::size_t count) {
  constexpr std::size_t lookAhead = 24;
  CornerTable table(corners, count);
  auto found = NewMapped<std::size_t>(count);
  std::size_t* const slots = found.get();
  ForEachChunk(count, [&](std::size_t first, std::size_t size) {
    const std::size_t end = first + size;
    for (std::size_t corner = first; corner < end; ++corner) {
      slots[corner] = table.HomeOf(corner);
    }
    for (std::size_t corner = first; corner < end; ++corner) {
      octant::prefetch(table[slots[std::min(corner + lookAhead, end - 1)]]);
      slots[corner] = table.Insert(corner, slots[corner]);
    }
  });
  ForEach(count, [&](std::size_t corner) { slots[corner] = table[slots[corner]]; });
  return found;
}

} // namespace

vtkSmartPointer<vtkPolyData> WeldCorners(const Vec3f* corners, std::size_t count) {
  const Mapped<std::size_t> firstAlike = FindFirstAlike(corners, count);
  const std::size_t* const first = firstAlike.get();

  const auto kept = Select(count, [&](std::size_t corner) { return first[corner] == corner; });
  const auto positions = NewArray<float>("Points", kept.size(), 3);
  const auto pointOf = NewMapped<vtkIdType>(count);
  ForEach(kept.size(), [&](std::size_t point) {
    reinterpret_cast<Vec3f*>(positions->GetPointer(0))[point] = corners[kept[point]];
    pointOf.get()[kept[point]] = static_cast<vtkIdType>(point);
  });

  const auto triangles = Select(count / 3, [&](std::size_t triangle) {
    const std::size_t* own = first + 3 * triangle;
    return own[0] != own[1] && own[1] != own[2] && own[2] != own[0];
  });
  const auto ids = NewArray<vtkIdType>("Corners", 3 * triangles.size());
  ForEach(3 * triangles.size(), [&, id = ids->GetPointer(0)](std::size_t corner) {
    id[corner] = pointOf.get()[first[3 * triangles[corner / 3] + corner % 3]];
  });

  const vtkNew<vtkPoints> points;
  points->SetData(positions);
  auto mesh = vtkSmartPointer<vtkPolyData>::New();
  mesh->SetPoints(points);
  mesh->SetPolys(UniformCells(ids, 3));
  return mesh;
}

} // namespace vtkOctant
