#include "particles/Cloud.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>

#include <utility>

#include "output/Arrays.h"
#include "output/Cells.h"
#include "particles/RowOrder.h"
#include "tables/Bulk.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

using Kind = ParticleArray::Kind;
using Numbers = ArrayPointer<double>;

/// Beyond it, a double does not hold every whole number.
constexpr double LargestWhole = 0x1p53;

/// In a shuffled dump each row is a cache miss, so they are asked for this many points early.
constexpr std::size_t Lookahead = 32;

template <class T>
void Gather(const Numbers& slots, const RowOrder& order, T* target) {
  const std::size_t components = slots->GetNumberOfComponents();
  const double* source = slots->GetPointer(0);
  ForEach(order.Count, [&](std::size_t point) {
    __builtin_prefetch(source + order[std::min(point + Lookahead, order.Count - 1)] * components);
    const double* tuple = source + order[point] * components;
    for (std::size_t part = 0; part < components; ++part) {
      target[point * components + part] = static_cast<T>(tuple[part]);
    }
  });
}

template <class T>
ArrayPointer<T> Converted(const Numbers& slots, const RowOrder& order) {
  const auto array = NewArray<T>(slots->GetName(), order.Count, slots->GetNumberOfComponents());
  Gather(slots, order, array->GetPointer(0));
  return array;
}

/// Puts arrays in order by way of one spare, since a copy costs less than fresh pages do.
struct Arranger {
  explicit Arranger(RowOrder order)
      : Order(std::move(order)),
        Spare(NewArray<double>("Spare", this->Order.Slots ? this->Order.Count : 0, 3)) {}

  void Arrange(const Numbers& array) const {
    if (!this->Order.Slots) {
      return;
    }
    double* spare = this->Spare->GetPointer(0);
    Gather(array, this->Order, spare);
    array->SetNumberOfTuples(this->Order.Count);
    ForEachChunk(array->GetNumberOfValues(), [&](std::size_t first, std::size_t count) {
      std::copy_n(spare + first, count, array->GetPointer(first));
    });
  }

  RowOrder Order;
  Numbers Spare;
};

bool AreWhole(const Numbers& slots, const RowOrder& order, double least, double most) {
  const std::size_t components = slots->GetNumberOfComponents();
  const double* values = slots->GetPointer(0);
  const auto isOther = [=](double value) {
    return !(value >= least && value <= most) ||
           value != static_cast<double>(static_cast<vtkIdType>(value));
  };
  return 0 == CountIf(order.Count, [&](std::size_t point) {
           const double* tuple = values + order[point] * components;
           return std::any_of(tuple, tuple + components, isOther);
         });
}

/// `rows` has the same slots as they are in memory, which is the faster way to look at them.
vtkSmartPointer<vtkDataArray> FinishNumbers(const Numbers& slots, Kind kind, const RowOrder& rows,
                                            const Arranger& points) {
  if (kind == Kind::Color && AreWhole(slots, rows, 0, VTK_UNSIGNED_CHAR_MAX)) {
    return Converted<unsigned char>(slots, points.Order);
  }
  if (kind == Kind::Labels && AreWhole(slots, rows, VTK_INT_MIN, VTK_INT_MAX)) {
    return Converted<int>(slots, points.Order);
  }
  if (kind == Kind::Labels && AreWhole(slots, rows, -LargestWhole, LargestWhole)) {
    return Converted<vtkIdType>(slots, points.Order);
  }
  points.Arrange(slots);
  if (kind == Kind::Diameter) {
    ForEach(rows.Count, [values = slots->GetPointer(0)](std::size_t point) { values[point] /= 2; });
  }
  return slots;
}

vtkSmartPointer<vtkStringArray> NewTexts(const char* name, std::size_t count) {
  auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetName(name);
  array->SetNumberOfValues(static_cast<vtkIdType>(count));
  return array;
}

vtkSmartPointer<vtkStringArray> FinishTexts(vtkStringArray* slots, const RowOrder& order) {
  if (!order.Slots) {
    return slots;
  }
  auto array = NewTexts(slots->GetName(), order.Count);
  ForEach(order.Count, [&, source = slots->GetPointer(0), target = array->GetPointer(0)](
                           std::size_t point) { target[point].swap(source[order[point]]); });
  return array;
}

/// The arrays that the rows are read into, by slot.
struct Staging {
  Staging(const ParticleColumns& columns, std::size_t slotCount) {
    // The points, their cells, the order, and the spare.
    std::size_t bytes = 10 * sizeof(double);
    for (const ParticleArray& array : columns.Arrays) {
      bytes +=
          array.Holds == Kind::Text ? sizeof(std::string) : array.Places.size() * sizeof(double);
    }
    RequireMemory(slotCount, bytes,
                  "Leave columns out with a - in ColumnNames, or split the file.");

    this->Points = NewArray<double>("Points", slotCount, 3);
    this->AimAt(this->Points, {columns.Position.begin(), columns.Position.end()}, columns, true);
    for (const ParticleArray& array : columns.Arrays) {
      if (array.Holds == Kind::Text) {
        const auto texts = NewTexts(array.Name.c_str(), slotCount);
        this->Aims.Texts.push_back({array.Places[0], array.Name, texts->GetPointer(0)});
        this->Arrays.emplace_back(texts);
      } else {
        const Numbers numbers =
            NewArray<double>(array.Name.c_str(), slotCount, array.Places.size());
        this->AimAt(numbers, array.Places, columns,
                    array.Holds == Kind::Radius || array.Holds == Kind::Diameter);
        this->Arrays.emplace_back(numbers);
      }
    }
  }

  void AimAt(const Numbers& array, const std::vector<std::size_t>& places,
             const ParticleColumns& columns, bool isRequired) {
    for (std::size_t part = 0; part < places.size(); ++part) {
      if (places[part] == Layout::Absent) {
        array->FillTypedComponent(part, 0);
      } else {
        this->Aims.Numbers.push_back({places[part], columns.Labels[places[part]], isRequired,
                                      array->GetPointer(part), places.size()});
      }
    }
  }

  Numbers NumbersOf(std::size_t array) const {
    return vtkAOSDataArrayTemplate<double>::FastDownCast(this->Arrays[array]);
  }

  Numbers Points;
  /// As ParticleColumns::Arrays.
  std::vector<vtkSmartPointer<vtkAbstractArray>> Arrays;
  Targets Aims;
};

/// Simulations write their particles in whatever order they hold them.
RowOrder InOrderOfIds(const ParticleColumns& columns, const Staging& staging,
                      const RowOrder& rows) {
  for (std::size_t index = 0; index < columns.Arrays.size(); ++index) {
    const ParticleArray& array = columns.Arrays[index];
    if (array.Holds == Kind::Labels && LowerCase(array.Name) == "id" &&
        AreWhole(staging.NumbersOf(index), rows, -LargestWhole, LargestWhole)) {
      return SortByIds(rows, staging.NumbersOf(index)->GetPointer(0));
    }
  }
  return rows;
}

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
  const std::size_t count = coordinates->GetNumberOfTuples();
  const auto ids = NewArray<vtkIdType>("Connectivity", count);
  ForEach(count, [id = ids->GetPointer(0)](std::size_t point) { id[point] = point; });
  output->SetVerts(UniformCells(ids, 1));
}

void AddArrays(const ParticleColumns& columns, Staging& staging, const RowOrder& rows,
               const Arranger& points, vtkPointData* arrays) {
  for (std::size_t index = 0; index < columns.Arrays.size(); ++index) {
    const ParticleArray& array = columns.Arrays[index];
    if (array.Holds == Kind::Text) {
      arrays->AddArray(
          FinishTexts(vtkStringArray::SafeDownCast(staging.Arrays[index]), points.Order));
    } else {
      const auto numbers = FinishNumbers(staging.NumbersOf(index), array.Holds, rows, points);
      for (std::size_t part = 0; array.Places.size() > 1 && part < array.Places.size(); ++part) {
        numbers->SetComponentName(part, columns.Labels[array.Places[part]].c_str());
      }
      arrays->AddArray(numbers);
    }
    staging.Arrays[index] = nullptr;
  }
  const auto hasNumbers = [&](const char* name, int components) {
    vtkDataArray* array = arrays->GetArray(name);
    return array != nullptr && array->GetNumberOfComponents() == components;
  };
  arrays->SetActiveScalars(hasNumbers("Radius", 1)      ? "Radius"
                           : hasNumbers("Intensity", 1) ? "Intensity"
                                                        : nullptr);
  arrays->SetActiveVectors(hasNumbers("Velocity", 3) ? "Velocity" : nullptr);
  arrays->SetActiveNormals(hasNumbers("Normals", 3) ? "Normals" : nullptr);
}

void AddScans(const Ranges& slots, const RowOrder& order, vtkPointData* arrays) {
  const auto scans = NewArray<int>("Scan", order.Count);
  ForEach(order.Count, [&, scan = scans->GetPointer(0)](std::size_t point) {
    scan[point] = static_cast<int>(slots.PartOf(order[point]));
  });
  arrays->AddArray(scans);
}

void AddFields(const Frame& frame, const ParticleColumns& columns, vtkFieldData* fields) {
  if (std::optional<SimulationBox> box = frame.Box) {
    // LAMMPS makes a flat simulation periodic in z, where there is nothing to wrap.
    box->IsPeriodic[2] &= columns.Position[2] != Layout::Absent;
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
  AddFields(frame, columns, output->GetFieldData());
}

} // namespace vtkOctant
