// Reads any bytes as an STL, an OBJ and a PLY file. Each must give a mesh or an octant::Error.

#include <tbb/global_control.h>

#include "assembly/Formats.h"
#include "execution/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  // With one thread, an input always takes the same course.
  static const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 1);
  for (const auto parse : {vtkOctant::ParseStl, vtkOctant::ParseObj, vtkOctant::ParsePly}) {
    try {
      if (!parse({reinterpret_cast<const char*>(bytes), size})->GetPolys()->IsValid()) {
        std::abort();
      }
    } catch (const octant::Error&) {
      continue;
    }
  }
  return 0;
}
