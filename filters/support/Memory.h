// Host memory for large arrays.
#pragma once

#include <vtkAOSDataArrayTemplate.h>
#include <vtkSmartPointer.h>

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "support/Ranges.h"

namespace vtkOctant {

/// Throws, naming the size and the `remedy`, if the host cannot spare so many bytes.
void RequireMemory(double bytes, const std::string& remedy, const char* what = "The output");

inline void RequireMemory(std::size_t count, std::size_t bytesEach, const std::string& remedy) {
  RequireMemory(static_cast<double>(count) * static_cast<double>(bytesEach), remedy);
}

class PageMapper;

struct FreeMapped {
  void operator()(void* memory) const;

  /// Null for small memory.
  std::shared_ptr<PageMapper> Mapper;
};

template <class T>
using Mapped = std::unique_ptr<T, FreeMapped>;

/// Memory with undefined contents, ready to use. Idle threads map its pages meanwhile, as huge
/// pages: left to the first write, that would cost more than the query itself.
Mapped<void> AllocateMapped(std::size_t bytes);

template <class T>
Mapped<T> NewMapped(std::size_t count) {
  Mapped<void> memory = AllocateMapped(count * sizeof(T));
  return {static_cast<T*>(memory.release()), memory.get_deleter()};
}

/// Gives an empty array of numbers such memory for so many values.
void AllocateValues(vtkAbstractArray* array, std::size_t count);

/// The same for several arrays of one type. Those too small for huge pages of their own share some.
void AllocateValues(const std::vector<vtkDataArray*>& arrays, const Ranges& counts);

template <class T>
using ArrayPointer = vtkSmartPointer<vtkAOSDataArrayTemplate<T>>;

/// A vtkDoubleArray, vtkIdTypeArray and so on, with undefined values.
template <class T>
ArrayPointer<T> NewArray(const char* name, std::size_t tuples, int components = 1) {
  const int type = std::is_same_v<T, vtkIdType> ? VTK_ID_TYPE : vtkTypeTraits<T>::VTK_TYPE_ID;
  auto array = vtk::TakeSmartPointer(
      vtkAOSDataArrayTemplate<T>::FastDownCast(vtkDataArray::CreateDataArray(type)));
  array->SetName(name);
  array->SetNumberOfComponents(components);
  AllocateValues(array, tuples * components);
  return array;
}

} // namespace vtkOctant
