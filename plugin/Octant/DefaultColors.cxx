#include "DefaultColors.h"

#include <vtkMath.h>
#include <vtkSMSettings.h>

#include <array>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>
#include <utility>

namespace vtkOctant {
namespace {

/// The largest clusters get a colour each. The rest, and noise, are grey.
constexpr int ColoredClusters = 32;
/// The legend has no room to label them all.
constexpr int LabelStep = 4;

/// Rows of a value and its red, green and blue. The network is drawn among spheres that run from
/// blue to red, and so runs from pale to green.
constexpr const char* PaleToGreen = "0, 1, 1, 0.7, 1, 0, 0.7, 0.1";
/// For arrays that are near 0 nearly everywhere. The default's blue is lost on the background.
constexpr const char* PaleToRed = "0, 0.9, 0.9, 0.85, 0.4, 1, 0.6, 0.1, 1, 0.8, 0, 0.1";
constexpr const char* BlackToWhite = "0, 0, 0, 0, 1, 1, 1, 1";

/// Grey, yellow, red and purple.
constexpr const char* ClashStates = R"("AnnotationsInitialized": 1, "IndexedLookup": 1,
  "Annotations": ["0", "Clear", "1", "Touching", "2", "Penetrating", "3", "Contained"],
  "IndexedColors": [0.8, 0.8, 0.8, 1, 0.8, 0.2, 0.85, 0.1, 0.1, 0.55, 0.3, 0.8],
  "NanColor": [0.4, 0.4, 0.4])";

/// Below ParaView's site and user settings.
constexpr double Priority = -1;

/// Steps of the golden ratio keep the first hues, however many, far apart.
std::array<double, 3> ColorOf(int category) {
  const std::array<double, 3> hsv{std::fmod(0.08 + 0.618034 * category, 1.0),
                                  category % 3 == 1 ? 0.5 : 0.85, category % 3 == 2 ? 0.75 : 1};
  std::array<double, 3> rgb{};
  vtkMath::HSVToRGB(hsv.data(), rgb.data());
  return rgb;
}

} // namespace

void AddDefaultColors() {
  std::ostringstream json;
  json.imbue(std::locale::classic());
  json << R"({"array_lookup_tables": {"ClusterId": {"PVLookupTable": {)"
       // Without this the GUI lists the values itself, and stops at a dialog if they are many.
       << R"("AnnotationsInitialized": 1, )"
       << R"("IndexedLookup": 1, "NanColor": [0.6, 0.6, 0.6], "Annotations": [)";
  for (int id = 0; id < ColoredClusters; ++id) {
    const std::string value = std::to_string(id);
    json << (id > 0 ? ", " : "") << std::quoted(value) << ", "
         << std::quoted(id % LabelStep == 0 ? value : "");
  }
  json << R"(], "IndexedColors": [)";
  for (int id = 0; id < ColoredClusters; ++id) {
    const auto [red, green, blue] = ColorOf(id);
    json << (id > 0 ? ", " : "") << red << ", " << green << ", " << blue;
  }
  json << R"(]}}, "Clash": {"PVLookupTable": {)" << ClashStates << "}}";
  for (const auto& [array, colors] : {std::pair{"Overlap", PaleToGreen},
                                      {"Curvature", PaleToRed},
                                      {"Outlier", PaleToRed},
                                      {"Transmission", BlackToWhite}}) {
    json << ", " << std::quoted(array) << R"(: {"PVLookupTable": {"RGBPoints": [)" << colors
         << "]}}";
  }
  json << "}}";
  vtkSMSettings::GetInstance()->AddCollectionFromString(json.str(), Priority);
}

} // namespace vtkOctant
