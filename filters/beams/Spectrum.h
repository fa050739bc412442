// What the properties of a filter say about a beam's spectrum, and about what absorbs it.
#pragma once

#include <vtkIndent.h>

#include <array>
#include <ostream>
#include <string>
#include <vector>

namespace vtkOctant {

struct Spectrum {
  /// Throws unless the weights are finite, not negative, and not all 0.
  void Validate() const;
  void Print(std::ostream& os, vtkIndent indent) const;

  /// By band. Empty weighs all of the table's bands alike.
  std::vector<double> BandWeights;
  /// Rows of material id, band and coefficient.
  std::vector<std::array<double, 3>> Attenuation;
  /// Takes the place of `Attenuation`, unless it is empty.
  std::string AttenuationFile;
};

} // namespace vtkOctant
