#include "beams/PathArrays.h"

#include <vtkPointData.h>

#include <set>

namespace vtkOctant {
namespace {

constexpr const char* LengthPrefix = "PathLength_";
constexpr const char* TransmissionPrefix = "Transmission_";

/// By place. Of materials with one title the first keeps it, and the others add their ids.
std::vector<std::string> DistinctTitles(const Catalog& materials) {
  std::vector<std::string> titles;
  std::vector<std::size_t> repeats;
  std::set<std::string> taken;
  for (std::size_t place = 0; place < materials.Ids.size(); ++place) {
    titles.push_back(materials.Title(place));
    if (!taken.insert(titles.back()).second) {
      repeats.push_back(place);
    }
  }
  for (const std::size_t place : repeats) {
    do {
      titles[place] += "_" + std::to_string(materials.Ids[place]);
    } while (!taken.insert(titles[place]).second);
  }
  return titles;
}

void DropEarlierPaths(const Blocks& output) {
  for (const Block& block : output.Parts) {
    vtkPointData* arrays = block.Data->GetPointData();
    if (arrays->HasArray("PathLength") == 0) {
      continue;
    }
    for (int index = arrays->GetNumberOfArrays() - 1; index >= 0; --index) {
      const char* text = arrays->GetArrayName(index);
      const std::string_view name = text != nullptr ? text : "";
      if (name == "Transmission" || name.rfind(LengthPrefix, 0) == 0 ||
          name.rfind(TransmissionPrefix, 0) == 0) {
        arrays->RemoveArray(index);
      }
    }
  }
}

} // namespace

octant::PathResults AddPathArrays(vtkDataObject* output, const Catalog& materials,
                                  std::size_t bandCount, PathArrayChoice choice,
                                  const std::string& fewerRays) {
  const Blocks blocks(output);
  const std::size_t count = (bandCount > 0 ? 2 : 1) + (choice.ByBand ? bandCount : 0) +
                            (choice.ByMaterial ? materials.Ids.size() : 0);
  RequireMemory(
      static_cast<double>(count * sizeof(double)) * static_cast<double>(blocks.Points.Total()),
      fewerRays + ", or turn WriteMaterialLengths and WriteBandTransmissions off.");
  DropEarlierPaths(blocks);

  PointArrays arrays(output);
  const auto add = [&](const std::string& name) {
    return SinkInto(arrays.Add<double>(name.c_str()));
  };
  octant::PathResults results;
  results.length = add("PathLength");
  if (bandCount > 0) {
    results.transmission = add("Transmission");
  }
  if (choice.ByMaterial) {
    for (const std::string& title : DistinctTitles(materials)) {
      results.lengthByMaterial.push_back(add(LengthPrefix + title));
    }
  }
  for (std::size_t band = 0; choice.ByBand && band < bandCount; ++band) {
    results.transmissionByBand.push_back(add(TransmissionPrefix + std::to_string(band)));
  }
  return results;
}

} // namespace vtkOctant
