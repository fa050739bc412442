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
  /// Rows of material id, band and coefficient per unit of length. A material needs each band.
  std::vector<std::array<double, 3>> Attenuation;
  /// Takes the place of `Attenuation`, unless it is empty. It may name the materials, and is read
  /// at each run.
  std::string AttenuationFile;
};

} // namespace vtkOctant

/// Defines a filter's setters for its Spectrum `member`. The filters that have one share no base
/// class of their own, and VTK's wrappers follow only one.
#define vtkOctantSetSpectrumMacro(member)                                 \
  void AddBandWeight(double weight) {                                     \
    this->member.BandWeights.push_back(weight);                           \
    this->Modified();                                                     \
  }                                                                       \
  void ClearBandWeights() {                                               \
    this->member.BandWeights.clear();                                     \
    this->Modified();                                                     \
  }                                                                       \
  void AddAttenuation(double material, double band, double coefficient) { \
    this->member.Attenuation.push_back({material, band, coefficient});    \
    this->Modified();                                                     \
  }                                                                       \
  void ClearAttenuation() {                                               \
    this->member.Attenuation.clear();                                     \
    this->Modified();                                                     \
  }                                                                       \
  void SetAttenuationFile(const char* file) {                             \
    this->member.AttenuationFile = file != nullptr ? file : "";           \
    this->Modified();                                                     \
  }
