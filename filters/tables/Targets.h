// Where the values of a table's columns go. Each row has a *slot* in those arrays.
#pragma once

#include <string>
#include <vector>

namespace vtkOctant {

/// Where the numbers of one column go: to `Values[slot * Stride]`.
struct NumberTarget {
  std::size_t Place;
  std::string Name;
  /// Otherwise an empty field is NaN.
  bool IsRequired;
  double* Values;
  std::size_t Stride;
};

struct TextTarget {
  std::size_t Place;
  std::string Name;
  std::string* Values;
};

struct Targets {
  std::vector<NumberTarget> Numbers;
  std::vector<TextTarget> Texts;
};

} // namespace vtkOctant
