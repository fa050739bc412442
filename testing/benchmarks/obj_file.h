#pragma once

#include <string>

#include "support/mesh.h"

namespace octant::test {

/// The vertices and faces of a Wavefront OBJ file, with polygons as fans. Throws if it has none.
Mesh readObj(const std::string& path);

} // namespace octant::test
