#include "particles/Cloud.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

#include "output/Arrays.h"
#include "output/Cells.h"
#include "particles/CloudArrays.h"

namespace vtkOctant {
namespace {

void Unscale(const SimulationBox& box, const ParticleColumns& columns, const Numbers& points,
             const RowOrder& rows) {
  const std::array<bool, 3> scaled = columns.IsScaled;
  auto* point = reinterpret_cast<octant::Vec3d*>(points->GetPointer(0));
  ForEach(rows.Count, [&](std::size_t row) {
    const std::size_t index = rows[row];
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
bool IsPlane(const SimulationBox& box, const ParticleColumns& columns, const Numbers& points,
             const RowOrder& rows, const Ranks& ranks) {
  if (columns.Position[2] == Layout::Absent) {
    return true;
  }
  if (!(length(box.Edges[2]) < std::min(length(box.Edges[0]), length(box.Edges[1])))) {
    return false;
  }
  const auto* point = reinterpret_cast<const octant::Vec3d*>(points->GetPointer(0));
  const std::vector<double> heights =
      ranks.Concatenate(rows.Count > 0 ? std::vector{point[rows[0]].z} : std::vector<double>());
  const auto isOffPlane = [&](std::size_t row) { return point[rows[row]].z != heights[0]; };
  return !ranks.Any(CountIf(rows.Count, isOffPlane) > 0);
}

void AddFields(const Frame& frame, vtkFieldData* fields) {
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
  const std::string message = file.Where(frame.CountOffset) + "the count is " +
                              std::to_string(*frame.Count) + ", but " + std::to_string(rows) +
                              " rows follow. Check that the file is whole, or correct the count.";
  if (frame.Format == ParticleFormat::Dump) {
    throw octant::Error(message);
  }
  warnings.push_back(message);
}

/// They may be a box or the like, or a table without a header that another was appended to.
void LookAboveHeader(const TextFile& file, const Layout& shape, Warnings& warnings) {
  RowScanner scanner(shape.Top, shape.Parting);
  std::vector<std::string_view> lines;
  for (Row row; scanner.ReadRow(row);) {
    if (shape.Admits(row) && std::all_of(row.Fields.begin(), row.Fields.end(), IsNumber)) {
      lines.push_back(row.Text);
    }
  }
  if (lines.size() > 1) {
    warnings.push_back(file.Where(lines[0]) + std::to_string(lines.size()) +
                       " rows of numbers stand above the header, and were left out. If they are "
                       "points, move the header to the top.");
  }
}

RowOrder PieceOf(RowOrder order, const CloudShare& share) {
  if (share.PieceCount == 1) {
    return order;
  }
  const Portion piece(order.Count, share.Piece, share.PieceCount);
  std::vector<std::size_t> slots(piece.End - piece.First);
  ForEach(slots.size(), [&](std::size_t point) { slots[point] = order[piece.First + point]; });
  return {slots.size(), std::move(slots)};
}

} // namespace

void ReadCloud(const TextFile& file, const Frame& frame, const ParticleColumns& columns,
               const CloudShare& share, const octant::Progress& progress, vtkPolyData* output,
               Warnings& warnings) {
  const Ranks& ranks = share.Readers;
  const BulkReader reader(
      file, frame.Shape,
      ShareBlocks(file, frame.Scans.empty() ? std::vector{frame.Rows} : frame.Scans, ranks));
  Staging staging(columns, reader.SlotCount());
  RowOrder rows;
  rows.Slots = reader.Read(staging.Aims, octant::portion(progress, 0, 0.9));
  rows.Count = rows.Slots ? rows.Slots->size() : reader.SlotCount();
  LookAboveHeader(file, frame.Shape, warnings);
  CompareCounts(file, frame, ranks.Sum(rows.Count), warnings);

  if (std::optional<SimulationBox> box = frame.Box) {
    if (columns.IsScaled != std::array<bool, 3>{}) {
      Unscale(*box, columns, staging.Points, rows);
    }
    box->IsPeriodic[2] &= !IsPlane(*box, columns, staging.Points, rows, ranks);
    box->AddTo(output->GetFieldData());
  }
  AddFields(frame, output->GetFieldData());

  const Arranger points(PieceOf(
      frame.Format == ParticleFormat::Dump ? InOrderOfIds(columns, staging, rows, ranks) : rows,
      share));
  points.Arrange(staging.Points);
  AddArrays(columns, staging, rows, points, ranks, output->GetPointData());
  AddVertices(staging.Points, output);
  if (frame.Scans.size() > 1) {
    AddScans(reader, points.Order, output->GetPointData());
  }
}

} // namespace vtkOctant
