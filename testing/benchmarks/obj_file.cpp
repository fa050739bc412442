#include "obj_file.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace octant::test {
namespace {

bool readVertex(std::istream& words, Mesh& mesh) {
  Vec3d vertex{};
  words >> vertex.x >> vertex.y >> vertex.z;
  mesh.vertices.push_back(vertex);
  return !words.fail();
}

bool readFace(std::istream& words, Mesh& mesh) {
  const auto known = static_cast<std::int64_t>(mesh.vertices.size());
  std::vector<Index> corners;
  for (std::string word; words >> word;) {
    // Numbers count from 1, or back from the last vertex. What follows a slash is not geometry.
    const std::int64_t number = std::strtoll(word.c_str(), nullptr, 10);
    const std::int64_t id = number < 0 ? known + number : number - 1;
    if (id < 0 || id >= known) {
      return false;
    }
    corners.push_back(static_cast<Index>(id));
  }
  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
  return corners.size() >= 3;
}

} // namespace

Mesh readObj(const std::string& path) {
  std::ifstream file(path);
  Mesh mesh;
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    if ((kind == "v" && !readVertex(words, mesh)) || (kind == "f" && !readFace(words, mesh))) {
      throw std::runtime_error("Line " + std::to_string(number) + " of " + path + " is not OBJ.");
    }
  }
  if (mesh.triangles.empty()) {
    throw std::runtime_error("No faces could be read from " + path + ".");
  }
  return mesh;
}

} // namespace octant::test
