#include "particles/CloudArrays.h"

#include <vtkPointData.h>

#include <utility>

#include "particles/Dealing.h"
#include "support/Parallel.h"
#include "support/Text.h"

namespace vtkOctant {
namespace {

using Kind = ParticleArray::Kind;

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

bool AreWhole(const Numbers& slots, const RowOrder& order, double least, double most,
              const Ranks& ranks) {
  const std::size_t components = slots->GetNumberOfComponents();
  const double* values = slots->GetPointer(0);
  const auto isOther = [=](double value) {
    return !(value >= least && value <= most) ||
           value != static_cast<double>(static_cast<vtkIdType>(value));
  };
  const auto hasOther = [&](std::size_t point) {
    const double* tuple = values + order[point] * components;
    return std::any_of(tuple, tuple + components, isOther);
  };
  return !ranks.Any(CountIf(order.Count, hasOther) > 0);
}

/// `rows` has the same slots as they are in memory, which is the faster way to look at them.
vtkSmartPointer<vtkDataArray> FinishNumbers(const Numbers& slots, Kind kind, const RowOrder& rows,
                                            const Arranger& points, const Ranks& ranks) {
  if (kind == Kind::Color && AreWhole(slots, rows, 0, VTK_UNSIGNED_CHAR_MAX, ranks)) {
    return Converted<unsigned char>(slots, points.Order);
  }
  if (kind == Kind::Labels && AreWhole(slots, rows, VTK_INT_MIN, VTK_INT_MAX, ranks)) {
    return Converted<int>(slots, points.Order);
  }
  if (kind == Kind::Labels && AreWhole(slots, rows, -LargestWhole, LargestWhole, ranks)) {
    return Converted<vtkIdType>(slots, points.Order);
  }
  points.Arrange(slots);
  if (kind == Kind::Diameter) {
    ForEach(points.Order.Count,
            [values = slots->GetPointer(0)](std::size_t point) { values[point] /= 2; });
  }
  return slots;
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

} // namespace

Arranger::Arranger(RowOrder order)
    : Order(std::move(order)),
      Spare(NewArray<double>("Spare", this->Order.Slots ? this->Order.Count : 0, 3)) {}

void Arranger::Arrange(const Numbers& array) const {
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

RowOrder InOrderOfIds(const ParticleColumns& columns, Staging& staging, RowOrder& rows,
                      const Ranks& ranks) {
  for (std::size_t index = 0; index < columns.Arrays.size(); ++index) {
    const ParticleArray& array = columns.Arrays[index];
    if (array.Holds == Kind::Labels && LowerCase(array.Name) == "id" &&
        AreWhole(staging.NumbersOf(index), rows, -LargestWhole, LargestWhole, ranks)) {
      if (!ranks.IsAlone()) {
        rows = DealByIds(ranks, index, staging, rows);
      }
      return SortByIds(rows, staging.NumbersOf(index)->GetPointer(0));
    }
  }
  return rows;
}

void AddArrays(const ParticleColumns& columns, Staging& staging, const RowOrder& rows,
               const Arranger& points, const Ranks& ranks, vtkPointData* arrays) {
  for (std::size_t index = 0; index < columns.Arrays.size(); ++index) {
    const ParticleArray& array = columns.Arrays[index];
    if (array.Holds == Kind::Text) {
      arrays->AddArray(
          FinishTexts(vtkStringArray::SafeDownCast(staging.Arrays[index]), points.Order));
    } else {
      const auto numbers =
          FinishNumbers(staging.NumbersOf(index), array.Holds, rows, points, ranks);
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

void AddScans(const BulkReader& reader, const RowOrder& order, vtkPointData* arrays) {
  const auto scans = NewArray<int>("Scan", order.Count);
  ForEach(order.Count, [&, scan = scans->GetPointer(0)](std::size_t point) {
    scan[point] = static_cast<int>(reader.PartOf(order[point]));
  });
  arrays->AddArray(scans);
}

} // namespace vtkOctant
