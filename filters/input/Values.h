// Reads VTK arrays of any type and layout, from many threads at once.
#pragma once

#include <vtkAOSDataArrayTemplate.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>

#include "support/Parallel.h"

namespace vtkOctant {

/// The values, if they lie in memory as a plain array of T; else null.
template <class T>
T* Contiguous(vtkDataArray* array) {
  auto* typed = vtkAOSDataArrayTemplate<T>::FastDownCast(array);
  return typed != nullptr ? typed->GetPointer(0) : nullptr;
}

/// Converts the values [first, first + count), which run through the components of each tuple.
template <class T>
void ReadValues(vtkDataArray* array, std::size_t first, std::size_t count, T* target) {
  const auto readFrom = [&](const auto* values) {
    if (values != nullptr) {
      std::copy_n(values + first, count, target);
    }
    return values != nullptr;
  };
  if (readFrom(Contiguous<float>(array)) || readFrom(Contiguous<double>(array)) ||
      readFrom(Contiguous<vtkTypeInt64>(array)) || readFrom(Contiguous<vtkTypeInt32>(array))) {
    return;
  }
  const int width = array->GetNumberOfComponents();
  for (std::size_t index = 0; index < count; ++index) {
    const auto value = static_cast<vtkIdType>(first + index);
    target[index] =
        static_cast<T>(array->GetComponent(value / width, static_cast<int>(value % width)));
  }
}

/// Converts one component of the tuples [first, first + count).
inline void ReadComponent(vtkDataArray* array, int component, std::size_t first, std::size_t count,
                          double* target) {
  const std::size_t width = array->GetNumberOfComponents();
  const auto readFrom = [&](const auto* values) {
    for (std::size_t index = 0; values != nullptr && index < count; ++index) {
      target[index] = values[(first + index) * width + component];
    }
    return values != nullptr;
  };
  if (readFrom(Contiguous<float>(array)) || readFrom(Contiguous<double>(array))) {
    return;
  }
  for (std::size_t index = 0; index < count; ++index) {
    target[index] = array->GetComponent(static_cast<vtkIdType>(first + index), component);
  }
}

/// Empty at first. NaN does not widen it.
struct ValueRange {
  ValueRange With(const ValueRange& other) const {
    return {std::min(this->Low, other.Low), std::max(this->High, other.High)};
  }

  double Low = std::numeric_limits<double>::infinity();
  double High = -std::numeric_limits<double>::infinity();
};

/// Of the values for which `counts(index)`. It is asked only about those that would widen the
/// range.
template <class Counts>
ValueRange RangeOf(vtkDataArray* array, Counts counts) {
  const auto measure = [&](std::size_t first, std::size_t count) {
    std::vector<double> values(count);
    ReadValues(array, first, count, values.data());
    ValueRange range;
    for (std::size_t index = 0; index < count; ++index) {
      const double value = values[index];
      if ((value < range.Low || value > range.High) && counts(first + index)) {
        range = range.With({value, value});
      }
    }
    return range;
  };
  return Reduce(array->GetNumberOfValues(), ValueRange(), measure, std::mem_fn(&ValueRange::With));
}

} // namespace vtkOctant
