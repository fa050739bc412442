// Host memory for large arrays.
#pragma once

#include <vtkAOSDataArrayTemplate.h>
#include <vtkSmartPointer.h>

#include <string>
#include <type_traits>

namespace vtkOctant {

/// Throws, naming the size and the `remedy`, if the host cannot spare so many bytes.
void RequireMemory(double bytes, const std::string& remedy);

inline void RequireMemory(std::size_t count, std::size_t bytesEach, const std::string& remedy) {
  RequireMemory(static_cast<double>(count) * static_cast<double>(bytesEach), remedy);
}

/// Memory for std::free, with undefined contents. Its pages are already mapped, in parallel and
/// as huge pages: left to the first write, that would cost more than the query itself.
void* AllocateMapped(std::size_t bytes);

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
  if (const std::size_t size = tuples * components; size > 0) {
    array->SetArray(static_cast<T*>(AllocateMapped(size * sizeof(T))), static_cast<vtkIdType>(size),
                    /*save=*/0, vtkAbstractArray::VTK_DATA_ARRAY_FREE);
  }
  return array;
}

} // namespace vtkOctant
