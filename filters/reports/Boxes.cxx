#include "reports/Boxes.h"

#include <vtkCellData.h>
#include <vtkUnsignedCharArray.h>

#include "output/Cells.h"

namespace vtkOctant {
namespace {

using octant::OutlineNode;
using octant::Vec3d;

/// In the order of VTK_HEXAHEDRON.
constexpr std::array<Vec3d, 8> CornerSigns{{{-1, -1, -1},
                                            {1, -1, -1},
                                            {1, 1, -1},
                                            {-1, 1, -1},
                                            {-1, -1, 1},
                                            {1, -1, 1},
                                            {1, 1, 1},
                                            {-1, 1, 1}}};
/// Corners, their ids and the cell arrays, rounded up.
constexpr double BoxBytes = 400;

/// An array of `tuples` tuples per box, which `write(node index, values)` fills.
template <class T, class Write>
ArrayPointer<T> Tabulate(const char* name, const std::vector<std::size_t>& shown, int tuples,
                         int components, Write write) {
  auto array = NewArray<T>(name, shown.size() * tuples, components);
  T* values = array->GetPointer(0);
  ForEach(shown.size(),
          [&](std::size_t box) { write(shown[box], values + box * tuples * components); });
  return array;
}

void Store(Vec3d vector, double* values) {
  values[0] = vector.x;
  values[1] = vector.y;
  values[2] = vector.z;
}

void WriteCells(const OutlineNode* nodes, const std::vector<std::size_t>& shown,
                vtkUnstructuredGrid* boxes) {
  vtkNew<vtkPoints> corners;
  corners->SetData(Tabulate<double>("Points", shown, 8, 3, [&](std::size_t node, double* values) {
    const Vec3d half = nodes[node].halfWidth;
    for (const Vec3d& sign : CornerSigns) {
      Store(nodes[node].center + Vec3d{sign.x * half.x, sign.y * half.y, sign.z * half.z}, values);
      values += 3;
    }
  }));
  boxes->SetPoints(corners);

  const auto ids = NewArray<vtkIdType>("Corners", 8 * shown.size());
  ForEach(8 * shown.size(),
          [&](std::size_t id) { ids->GetPointer(0)[id] = static_cast<vtkIdType>(id); });
  const auto types = Tabulate<unsigned char>(
      "Types", shown, 1, 1, [](std::size_t /*node*/, auto* type) { *type = VTK_HEXAHEDRON; });
  boxes->SetCells(vtkUnsignedCharArray::SafeDownCast(types), UniformCells(ids, 8));
}

} // namespace

void WriteBoxes(const OutlineNode* nodes, const std::vector<std::size_t>& shown,
                vtkUnstructuredGrid* boxes) {
  RequireMemory(BoxBytes * static_cast<double>(shown.size()),
                "Show a single Level, or raise LeafSize.");
  WriteCells(nodes, shown, boxes);

  vtkCellData* arrays = boxes->GetCellData();
  arrays->SetScalars(Tabulate<int>(
      "Level", shown, 1, 1, [&](std::size_t node, int* level) { *level = nodes[node].level; }));
  arrays->AddArray(Tabulate<vtkIdType>("NodeIndex", shown, 1, 1, [](std::size_t node, auto* index) {
    *index = static_cast<vtkIdType>(node);
  }));
  arrays->AddArray(Tabulate<double>("Center", shown, 1, 3, [&](std::size_t node, double* center) {
    Store(nodes[node].center, center);
  }));
  arrays->AddArray(Tabulate<double>("HalfWidth", shown, 1, 3, [&](std::size_t node, double* half) {
    Store(nodes[node].halfWidth, half);
  }));
  arrays->AddArray(Tabulate<vtkIdType>("ChildIndex", shown, 1, 8, [&](std::size_t node, auto* ids) {
    std::copy(nodes[node].children.begin(), nodes[node].children.end(), ids);
  }));
  arrays->AddArray(Tabulate<vtkIdType>(
      "Count", shown, 1, 1, [&](std::size_t node, auto* count) { *count = nodes[node].count; }));
}

} // namespace vtkOctant
