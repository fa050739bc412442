#include "input/Numbering.h"

#include <optional>

#include "execution/error.h"
#include "input/Values.h"

namespace vtkOctant {
namespace {

/// Of all that the blocks use or name.
double HighestId(const Blocks& mesh, const std::string& array, const Names& names) {
  double highest = names.rbegin()->first;
  for (const Block& block : mesh.Parts) {
    if (vtkDataArray* values = FindScalars(block.Data, vtkDataObject::CELL, array)) {
      highest = std::max(highest, RangeOf(values, [](std::size_t /*cell*/) { return true; }).High);
    }
  }
  return std::floor(highest);
}

/// Takes in the names of one block after another.
class Register {
public:
  Register(std::function<double()> findHighest, Numbering::Namesakes namesakes)
      : FindHighest(std::move(findHighest)), Namesakes(namesakes) {}

  /// Returns the ids that change. Blocks with the same names are pieces of one assembly.
  const std::map<double, int>& Admit(const Names& names) {
    const auto [entry, isNew] = this->Assemblies.try_emplace(names);
    if (!isNew) {
      return entry->second;
    }
    const bool isForeign = std::any_of(names.begin(), names.end(), [this](const auto& named) {
      return this->Named.count(named.first) > 0 && this->Named.at(named.first) != named.second;
    });
    for (const auto& [value, name] : names) {
      const int id = isForeign ? this->Resettle(value, name) : value;
      this->Named.try_emplace(id, name);
      this->FirstIds.try_emplace(name, id);
      if (id != value) {
        entry->second.emplace(value, id);
      }
    }
    return entry->second;
  }

  Names Named;

private:
  int Resettle(int value, const std::string& name) {
    if (this->Namesakes == Numbering::Namesakes::AreOne && this->FirstIds.count(name) > 0) {
      return this->FirstIds.at(name);
    }
    if (this->Named.count(value) == 0) {
      return value;
    }
    const double spare = (this->Highest ? *this->Highest : this->FindHighest()) + 1;
    if (spare > std::numeric_limits<int>::max()) {
      throw octant::Error("The id " + std::to_string(value) + " is both " + this->Named.at(value) +
                          " and " + name +
                          ", and no higher id is free. Renumber one of the blocks.");
    }
    this->Highest = spare;
    return static_cast<int>(spare);
  }

  std::function<double()> FindHighest;
  Numbering::Namesakes Namesakes;
  std::optional<double> Highest;
  std::map<std::string, int> FirstIds;
  std::map<Names, std::map<double, int>> Assemblies;
};

} // namespace

Numbering::Numbering(const Blocks& mesh, const std::string& array, const std::string& usual,
                     Namesakes namesakes)
    : Named(NamesOf(mesh, array, usual)) {
  if (mesh.Parts.size() < 2 || this->Named.empty()) {
    return;
  }
  Register ids([&] { return HighestId(mesh, array, this->Named); }, namesakes);
  bool changed = false;
  for (const Block& block : mesh.Parts) {
    const bool hasArray = FindScalars(block.Data, vtkDataObject::CELL, array) != nullptr;
    this->Changes.push_back(
        ids.Admit(hasArray ? NamesIn(block.Data->GetFieldData(), array) : Names()));
    changed |= !this->Changes.back().empty();
  }
  if (changed) {
    this->Named = std::move(ids.Named);
  } else {
    this->Changes.clear();
  }
}

void Numbering::Apply(std::size_t part, double* values, std::size_t count) const {
  if (this->Changes.empty()) {
    return;
  }
  const std::map<double, int>& changes = this->Changes[part];
  std::transform(values, values + count, values, [&](double value) {
    const auto change = changes.lower_bound(value);
    return change != changes.end() && change->first == value ? change->second : value;
  });
}

} // namespace vtkOctant
