// The coefficients of attenuation, checked, and matched with the materials of a mesh.
#pragma once

#include <map>

#include "beams/Spectrum.h"
#include "output/Catalog.h"
#include "rays/path_length.h"

namespace vtkOctant {

class Attenuation {
public:
  /// Reads the file, or else the rows. Throws unless each material in them has one coefficient,
  /// finite and not negative, in each band. With no rows there are no bands.
  explicit Attenuation(const Spectrum& spectrum);

  std::size_t GetBandCount() const { return this->Weights.size(); }

  /// A row of a file is for the materials that have its text as their name, or else as their id,
  /// or else as their name in another case. The property's rows have only ids.
  octant::Media MediaOf(const Catalog& materials) const;

  /// Throws if the rays crossed a material that the table lacks.
  void RequireCovered(const octant::PathTotals& totals, const Catalog& materials) const;

private:
  struct Bands {
    /// The start of a message about the material's first row.
    std::string Where;
    std::map<int, double> Coefficients;
  };

  /// `where()` is the start of a message about the row.
  void Add(const std::string& material, double band, double coefficient,
           const std::function<std::string()>& where);
  void ReadFile();
  void ReadRows(const Spectrum& spectrum);
  void RequireAllBands(std::size_t bandCount) const;
  std::vector<const Bands*> Match(const Catalog& materials) const;

  bool IsFile;
  /// The file, or the property.
  std::string Origin;
  std::vector<double> Weights;
  /// By the text that names the material.
  std::map<std::string, Bands> Materials;
};

} // namespace vtkOctant
