#include "input/Labels.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "support/Text.h"
#include "tables/Header.h"

namespace vtkOctant {
namespace {

using Words = std::set<std::string>;

/// In lower case. That of "particle_id", "ParticleID" and "particleId" is "id", unlike "Fluid"'s.
std::string LastWordOf(const std::string& name) {
  constexpr const char* capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::size_t start = name.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
  if (start == name.size()) {
    start = name.find_last_not_of(capitals) + 1;
  } else if (start > 0 && std::strchr(capitals, name[start - 1]) != nullptr) {
    --start;
  }
  return LowerCase(name.substr(start));
}

/// As "atomid" or "Return Number", but not "fluid" or "Mach Number".
bool NumbersThings(const std::string& name) {
  static const Words things{"",         "atom",  "body",   "cell",     "cluster", "grain",
                            "group",    "halo",  "mol",    "molecule", "node",    "part",
                            "particle", "point", "return", "scan"};
  static const Words endings{"id", "ids", "idx", "index", "no", "number", "type"};
  return std::any_of(things.begin(), things.end(), [&](const std::string& thing) {
    return name.rfind(thing, 0) == 0 && endings.count(name.substr(thing.size())) > 0;
  });
}

} // namespace

bool NamesLabels(const std::string& name) {
  static const Words lastWords{
      "block", "body",  "class",  "classification", "cluster", "flag", "group",  "id",
      "ids",   "label", "labels", "material",       "mol",     "part", "region", "tag",
      "type",  "zone"};
  static const Words names{"code",     "element", "idmultisphere", "ix",   "iy",     "iz",
                           "molecule", "proc",    "procp1",        "scan", "species"};
  const std::string plain = NameIn(name);
  return lastWords.count(LastWordOf(name)) > 0 || names.count(plain) > 0 || NumbersThings(plain);
}

} // namespace vtkOctant
