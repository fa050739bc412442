#include "beams/Attenuation.h"

#include <set>

#include "pipeline/Job.h"
#include "support/Text.h"
#include "tables/FindLayout.h"
#include "tables/Table.h"

namespace vtkOctant {
namespace {

constexpr const char* NumberTheBands =
    "Bands are not energies: number them 0, 1, 2 and so on, in the order of their BandWeights. "
    "For a single energy, delete the column.";

enum AttenuationColumn { MaterialColumn, BandColumn, CoefficientColumn };

TableColumns AttenuationColumns() {
  return {{{"material", "materialname", "materialid", "mat", "matid", "medium", "name", "id"}},
          {{"band", "bandid", "bandindex", "energyband", "bin", "group", "channel"}, IsNumber},
          {{"coefficient", "attenuationcoefficient", "linearattenuationcoefficient",
            "linearattenuation", "attenuation", "mu", "µ", "μ", "coeff", "coef", "value"},
           IsNumber}};
}

/// The same for all spellings of a whole number.
std::string KeyOf(const std::string& material) {
  const std::optional<int> id = AsIndex(ParseNumber(material));
  return id ? std::to_string(*id) : material;
}

} // namespace

Attenuation::Attenuation(const Spectrum& spectrum)
    : IsFile(!spectrum.AttenuationFile.empty()),
      Origin(this->IsFile ? spectrum.AttenuationFile : "Attenuation"),
      Weights(spectrum.BandWeights) {
  if (this->IsFile) {
    this->ReadFile();
  } else {
    this->ReadRows(spectrum);
  }
  std::size_t bandCount = this->Materials.empty() ? 0 : this->Weights.size();
  for (const auto& [material, bands] : this->Materials) {
    bandCount =
        std::max(bandCount, static_cast<std::size_t>(bands.Coefficients.rbegin()->first) + 1);
  }
  this->RequireAllBands(bandCount);
  this->Weights.resize(bandCount, 1);
}

void Attenuation::Add(const std::string& material, double band, double coefficient,
                      const std::function<std::string()>& where) {
  const auto has = [&](const std::string& fault) {
    return octant::Error(where() + "material " + material + " has " + fault);
  };
  const std::optional<int> index = AsIndex(band);
  if (!index) {
    throw has("the band " + NumberText(band) + ". " + NumberTheBands);
  }
  if (!this->Weights.empty() && static_cast<std::size_t>(*index) >= this->Weights.size()) {
    throw has("band " + NumberText(band) + ", but BandWeights has only " +
              Counted(this->Weights.size(), "weight") + ". " + NumberTheBands);
  }
  if (!std::isfinite(coefficient) || coefficient < 0) {
    throw has(std::string(coefficient < 0 ? "the negative" : "the non-finite") + " coefficient " +
              NumberText(coefficient) + " in band " + NumberText(band) +
              ". Make it a finite number, 0 or more.");
  }
  Bands& bands = this->Materials[KeyOf(material)];
  if (bands.Coefficients.empty()) {
    bands.Where = where();
  }
  if (!bands.Coefficients.emplace(*index, coefficient).second) {
    throw has("band " + NumberText(band) + " twice. Remove one of the rows.");
  }
}

void Attenuation::ReadFile() {
  const TableColumns banded = AttenuationColumns();
  const TableColumns plain{banded[MaterialColumn], banded[CoefficientColumn]};
  const bool hasBands = !HasJustColumns(TextFile(this->Origin).Text(), plain);
  const TableColumns& columns = hasBands ? banded : plain;
  for (Table table(this->Origin, columns); table.NextRow();) {
    const std::string material = table.Text(MaterialColumn);
    const double band = hasBands ? table.Number(BandColumn) : 0;
    this->Add(material, band, table.Number(columns.size() - 1), [&] { return table.Where(); });
  }
}

void Attenuation::ReadRows(const Spectrum& spectrum) {
  for (std::size_t row = 0; row < spectrum.Attenuation.size(); ++row) {
    const auto [material, band, coefficient] = spectrum.Attenuation[row];
    const auto where = [row] { return "Attenuation, row " + std::to_string(row + 1) + ": "; };
    const std::optional<int> id = AsIndex(material);
    if (!id) {
      throw octant::Error(where() + "the material " + NumberText(material) +
                          " is not an id. Give rows of material id, band and coefficient.");
    }
    this->Add(std::to_string(*id), band, coefficient, where);
  }
}

void Attenuation::RequireAllBands(std::size_t bandCount) const {
  // The material with the fewest rows is the likeliest to be a slip, such as a misspelt name.
  const auto sparsest = std::min_element(
      this->Materials.begin(), this->Materials.end(), [](const auto& one, const auto& other) {
        return one.second.Coefficients.size() < other.second.Coefficients.size();
      });
  if (sparsest == this->Materials.end() || sparsest->second.Coefficients.size() == bandCount) {
    return;
  }
  const auto& [material, bands] = *sparsest;
  int missing = 0;
  while (bands.Coefficients.count(missing) > 0) {
    ++missing;
  }
  const bool startsAtZero =
      std::any_of(this->Materials.begin(), this->Materials.end(),
                  [](const auto& entry) { return entry.second.Coefficients.count(0) > 0; });
  const std::string remedy = startsAtZero ? "Give it a row for each band from 0 to " +
                                                std::to_string(bandCount - 1) +
                                                ", and spell it alike in all."
                                          : NumberTheBands;
  throw octant::Error(bands.Where + "material " + material + " lacks band " +
                      std::to_string(missing) + ". " + remedy);
}

std::vector<const Attenuation::Bands*> Attenuation::Match(const Catalog& materials) const {
  std::vector<std::string> names(materials.Ids.size());
  if (this->IsFile) {
    std::transform(materials.Names.begin(), materials.Names.end(), names.begin(), KeyOf);
  }
  const std::set<std::string> taken(names.begin(), names.end());
  // Null where several differ only in case.
  std::map<std::string, const Bands*> byLowerCase;
  for (const auto& [material, bands] : this->Materials) {
    if (const auto [entry, isNew] = byLowerCase.emplace(LowerCase(material), &bands); !isNew) {
      entry->second = nullptr;
    }
  }
  const auto find = [this](const std::string& key) {
    const auto entry = this->Materials.find(key);
    return entry != this->Materials.end() ? &entry->second : nullptr;
  };

  std::vector<const Bands*> matches;
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string id = std::to_string(materials.Ids[place]);
    const Bands* byName = find(names[place]);
    const Bands* byId = taken.count(id) == 0 ? find(id) : nullptr;
    if (byName != nullptr && byId != nullptr) {
      throw octant::Error(this->Origin + " has material " + names[place] +
                          " twice: by its name, and by its id " + id + ". Remove one of them.");
    }
    const Bands* exact = byName != nullptr ? byName : byId;
    matches.push_back(exact != nullptr ? exact : byLowerCase[LowerCase(names[place])]);
  }
  return matches;
}

octant::Media Attenuation::MediaOf(const Catalog& materials) const {
  octant::Media media{
      materials.Places, static_cast<octant::Index>(materials.Ids.size()), this->Weights, {}};
  for (const Bands* bands : this->Match(materials)) {
    if (bands == nullptr) {
      media.coefficients.insert(media.coefficients.end(), this->GetBandCount(), octant::notANumber);
      continue;
    }
    for (const auto& [band, coefficient] : bands->Coefficients) {
      media.coefficients.push_back(coefficient);
    }
  }
  return media;
}

void Attenuation::RequireCovered(const octant::PathTotals& totals, const Catalog& materials) const {
  if (totals.missingMaterial != octant::noIndex) {
    const std::string& name = materials.Names[totals.missingMaterial];
    throw octant::Error("A ray crosses material " +
                        std::to_string(materials.Ids[totals.missingMaterial]) +
                        (name.empty() ? "" : " (" + name + ")") + ", which " + this->Origin +
                        " lacks. Add a row for each of its bands; 0 makes it transparent.");
  }
}

} // namespace vtkOctant
