#include "beams/Spectrum.h"

#include <algorithm>
#include <cmath>

#include "execution/error.h"
#include "support/Text.h"

namespace vtkOctant {

void Spectrum::Validate() const {
  const std::vector<double>& weights = this->BandWeights;
  for (std::size_t band = 0; band < weights.size(); ++band) {
    if (!std::isfinite(weights[band]) || weights[band] < 0) {
      throw octant::Error("BandWeights gives band " + std::to_string(band) + " the weight " +
                          NumberText(weights[band]) + ". Make it a finite number, 0 or more.");
    }
  }
  if (!weights.empty() && *std::max_element(weights.begin(), weights.end()) == 0) {
    throw octant::Error("All BandWeights are 0. Give some band a weight.");
  }
}

void Spectrum::Print(std::ostream& os, vtkIndent indent) const {
  os << indent << "BandWeights: " << this->BandWeights.size() << " bands\n";
  os << indent << "Attenuation: " << this->Attenuation.size() << " rows\n";
  os << indent << "AttenuationFile: " << this->AttenuationFile << "\n";
}

} // namespace vtkOctant
