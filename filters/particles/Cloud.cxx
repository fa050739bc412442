#include "particles/Cloud.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

#include "output/Arrays.h"
#include "output/Cells.h"
#include "particles/CloudArrays.h"

namespace vtkOctant {
namespace {

void Unscale(const SimulationBox& box, const ParticleColumns& columns, const Numbers& points) {
  const std::array<bool, 3> scaled = columns.IsScaled;
  auto* point = reinterpret_cast<octant::Vec3d*>(points->GetPointer(0));
  ForEach(points->GetNumberOfTuples(), [&](std::size_t index) {
    const octant::Vec3d given = point[index];
    const octant::Vec3d placed = box.At(given);
    point[index] = {scaled[0] ? placed.x : given.x, scaled[1] ? placed.y : given.y,
                    scaled[2] ? placed.z : given.z};
  });
}

void AddVertices(const Numbers& coordinates, vtkPolyData* output) {
  vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  output->SetPoints(points);
  output->SetVerts(VertexCells(coordinates->GetNumberOfTuples()));
}

/// LAMMPS makes a plane simulation periodic in z, in a thin box, where there is nothing to wrap.
bool IsPlane(const SimulationBox& box, const ParticleColumns& columns, const Numbers& points) {
  if (columns.Position[2] == Layout::Absent) {
    return true;
  }
  const auto* point = reinterpret_cast<const octant::Vec3d*>(points->GetPointer(0));
  const auto isOffPlane = [&](std::size_t index) { return point[index].z != point[0].z; };
  return length(box.Edges[2]) < std::min(length(box.Edges[0]), length(box.Edges[1])) &&
         CountIf(points->GetNumberOfTuples(), isOffPlane) == 0;
}

void AddFields(const Frame& frame, const ParticleColumns& columns, const Numbers& points,
               vtkFieldData* fields) {
  if (std::optional<SimulationBox> box = frame.Box) {
    box->IsPeriodic[2] &= !IsPlane(*box, columns, points);
    box->AddTo(fields);
  }
  if (frame.Number) {
    AddField(fields, "TimeStep", {*frame.Number});
  }
  if (frame.Time) {
    AddField(fields, "Time", {*frame.Time});
  }
  if (!frame.Units.empty()) {
    AddField(fields, "Units", frame.Units.c_str());
  }
}

void CompareCounts(const TextFile& file, const Frame& frame, std::size_t rows, Warnings& warnings) {
  if (!frame.Count || *frame.Count == rows) {
    return;
  }
  const std::string message = file.Where(frame.CountLine) + "the count is " +
                              std::to_string(*frame.Count) + ", but " + std::to_string(rows) +
                              " rows follow. Check that the file is whole, or correct the count.";
  if (frame.Format == ParticleFormat::Dump) {
    throw octant::Error(message);
  }
  warnings.push_back(message);
}

} // namespace

void ReadCloud(const TextFile& file, const Frame& frame, const ParticleColumns& columns,
               const octant::Progress& progress, vtkPolyData* output, Warnings& warnings) {
  const BulkReader reader(file, frame.Shape, frame.Parts);
  Staging staging(columns, reader.Slots().Total());
  RowOrder rows;
  rows.Slots = reader.Read(staging.Aims, octant::portion(progress, 0, 0.9));
  rows.Count = rows.Slots ? rows.Slots->size() : reader.Slots().Total();
  CompareCounts(file, frame, rows.Count, warnings);

  const Arranger points(frame.Format == ParticleFormat::Dump ? InOrderOfIds(columns, staging, rows)
                                                             : rows);
  points.Arrange(staging.Points);
  if (frame.Box && columns.IsScaled != std::array<bool, 3>{}) {
    Unscale(*frame.Box, columns, staging.Points);
  }
  AddArrays(columns, staging, rows, points, output->GetPointData());
  AddVertices(staging.Points, output);
  if (frame.Parts.size() > 1) {
    AddScans(reader.Slots(), points.Order, output->GetPointData());
  }
  AddFields(frame, columns, staging.Points, output->GetFieldData());
}

} // namespace vtkOctant
