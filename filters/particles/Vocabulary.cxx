#include "particles/Vocabulary.h"

#include <algorithm>
#include <array>
#include <map>

#include "tables/Header.h"

namespace vtkOctant {
namespace {

std::vector<std::string> AxisNames(std::size_t axis) {
  const std::string letter(1, "xyz"[axis]);
  const std::string index = std::to_string(axis);
  // In ParaView's own tables, a column x beside the points is only an array.
  std::vector<std::string> names{"points" + index, letter};
  for (const char* word : {"pos", "position", "coord", "coords", "coordinate", "coordinates",
                           "center", "centre", "centroid", "point", "points", "location", "loc",
                           "barycenter", "barycentre", "particleposition"}) {
    names.insert(names.end(), {word + letter, letter + word, word + index});
  }
  names.insert(names.end(), SurveyNames(axis).begin(), SurveyNames(axis).end());
  names.insert(names.end(), {letter + "u", letter + "c", "c" + letter, "r" + letter, "p" + letter});
  return names;
}

} // namespace

bool IsAmong(std::string_view name, const Synonyms& names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

const TableColumns& AxisColumns() {
  static const std::array names{AxisNames(0), AxisNames(1), AxisNames(2)};
  static const TableColumns columns{{{names[0].begin(), names[0].end()}, IsNumber},
                                    {{names[1].begin(), names[1].end()}, IsNumber},
                                    {{names[2].begin(), names[2].end()}, IsNumber}};
  return columns;
}

const Synonyms& SurveyNames(std::size_t axis) {
  static const std::array<Synonyms, 3> names{
      {{"easting", "east", "eastings", "rechtswert"},
       {"northing", "north", "northings", "hochwert"},
       {"elevation", "elev", "height", "altitude", "alt", "höhe", "hoehe"}}};
  return names[axis];
}

const Synonyms& ScaledNames(std::size_t axis) {
  static const std::array<Synonyms, 3> names{{{"xs", "xsu"}, {"ys", "ysu"}, {"zs", "zsu"}}};
  return names[axis];
}

const Synonyms& RadiusNames() {
  static const Synonyms names{"radius", "radii", "particleradius", "grainradius", "sphereradius",
                              "rad",    "r"};
  return names;
}

const Synonyms& DiameterNames() {
  static const Synonyms names{
      "diameter", "particlediameter", "graindiameter", "spherediameter", "diam", "dia", "d"};
  return names;
}

Heading WithoutLengthUnit(Heading heading) {
  const std::size_t gap = heading.Label.find_last_of("_/ ");
  if (gap != std::string::npos && IsLengthUnit(heading.Label.substr(gap + 1))) {
    heading.Unit = heading.Label.substr(gap + 1);
    heading.Label.erase(gap);
    const std::size_t word = heading.Label.find_last_of("_ ");
    if (word != std::string::npos && NameIn(heading.Label.substr(word)) == "in") {
      heading.Label.erase(word);
    }
  }
  return heading;
}

bool NamesText(std::string_view name) {
  static const Synonyms names{"name", "label",  "code",    "description", "desc",   "comment",
                              "note", "remark", "element", "species",     "pointid"};
  return IsAmong(name, names);
}

bool NamesMeasure(std::string_view name) {
  static const Synonyms names{"mass", "density", "intensity", "vx", "vy", "vz",
                              "nx",   "ny",      "nz",        "fx", "fy", "fz"};
  return IsAmong(name, names);
}

bool NamesOtherNumbers(std::string_view name) {
  return IsAmong(name, {"id", "index", "type", "scalar"}) || IsAmong(name, RadiusNames()) ||
         IsAmong(name, DiameterNames()) || NamesMeasure(name);
}

bool NamesNoCoordinate(std::string_view name) {
  static const Synonyms names{"angle",       "area",     "charge", "energy", "frame", "omega",
                              "phi",         "pressure", "rho",    "speed",  "t",     "temp",
                              "temperature", "theta",    "time",   "u",      "ux",    "uy",
                              "v",           "value",    "weight", "red",    "green", "blue"};
  return IsAmong(name, names) || NamesOtherNumbers(name) || NamesText(name);
}

std::string VectorLabel(const std::string& stem) {
  static const std::map<std::string, std::string> labels{
      {"v", "Velocity"},     {"f", "Force"},   {"n", "Normals"},
      {"normal", "Normals"}, {"tq", "Torque"}, {"omega", "AngularVelocity"},
      {"i", "Image"},        {"mu", "Dipole"}, {"angmom", "AngularMomentum"}};
  const auto known = labels.find(NameIn(stem));
  return known == labels.end() ? stem : known->second;
}

} // namespace vtkOctant
