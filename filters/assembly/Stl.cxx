#include <vtkByteSwap.h>

#include <cstring>
#include <vector>

#include "assembly/Formats.h"
#include "assembly/Weld.h"
#include "assembly/Words.h"
#include "support/Memory.h"
#include "support/Parallel.h"
#include "tables/Bytes.h"

namespace vtkOctant {
namespace {

using octant::Vec3f;

/// The header ends in the count of the facets. Each of those is a normal, three corners and two
/// bytes more.
constexpr std::size_t CountAt = 80;
constexpr std::size_t HeaderBytes = 84;
constexpr std::size_t FacetBytes = 50;

std::size_t DeclaredFacets(std::string_view bytes) {
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[CountAt], sizeof(count));
  vtkByteSwap::Swap4LE(&count);
  return count;
}

/// The first word does not tell, since many programs start a binary file with "solid" too. Nor does
/// the size alone, since a binary file may be cut short, padded or wrongly counted.
bool IsBinary(std::string_view bytes) {
  constexpr std::size_t tellingBytes = 1024;
  if (bytes.size() < HeaderBytes) {
    return false;
  }
  const std::string_view start = bytes.substr(CountAt, tellingBytes);
  return bytes.size() == HeaderBytes + FacetBytes * DeclaredFacets(bytes) ||
         (!IsUtf16(bytes) && start.find('\0') != std::string_view::npos &&
          LowerCase(start).find("outer loop") == std::string::npos);
}

/// Takes all the facets that there are, if they are more than the header counts.
vtkSmartPointer<vtkPolyData> ParseBinary(std::string_view bytes) {
  const std::size_t declared = DeclaredFacets(bytes);
  const std::string_view facets = bytes.substr(HeaderBytes);
  const std::size_t present = facets.size() / FacetBytes;
  if (present < declared) {
    throw octant::Error("it ends after " + std::to_string(present) + " of its " +
                        std::to_string(declared) + " triangles");
  }
  const std::size_t unpadded = octant::divideUp(facets.find_last_not_of('\0') + 1, FacetBytes);
  const std::size_t count = std::clamp(unpadded, declared, present);
  const auto corners = NewMapped<Vec3f>(3 * count);
  ForEachChunk(count, [&](std::size_t first, std::size_t size) {
    for (std::size_t facet = first; facet < first + size; ++facet) {
      std::memcpy(corners.get() + 3 * facet, &facets[facet * FacetBytes + sizeof(Vec3f)],
                  3 * sizeof(Vec3f));
    }
    vtkByteSwap::Swap4LERange(corners.get() + 3 * first, 9 * size);
  });
  return WeldCorners(corners.get(), 3 * count);
}

/// Only the vertices and the ends of loops and solids matter. Normals may be anything.
vtkSmartPointer<vtkPolyData> ParseText(std::string_view bytes) {
  Words words(bytes);
  if (!words.NextLine() || LowerCase(words.Next()).rfind("solid", 0) != 0) {
    throw octant::Error("it does not start as an STL file does");
  }
  std::vector<Vec3f> corners;
  std::size_t closedCorners = 0;
  bool isInSolid = true;
  const auto coordinate = [&] { return static_cast<float>(words.NumberOf(words.Next())); };
  while (words.NextLine()) {
    for (std::string_view word = words.Next(); !word.empty(); word = words.Next()) {
      if (IsKeyword(word, "vertex")) {
        corners.push_back({coordinate(), coordinate(), coordinate()});
        isInSolid = true;
      } else if (IsKeyword(word, "endloop")) {
        if (corners.size() != closedCorners + 3) {
          throw words.Fault("the end of a facet whose vertices are not three");
        }
        closedCorners = corners.size();
      } else if (IsKeyword(word, "solid") || IsKeyword(word, "endsolid")) {
        if (corners.size() != closedCorners) {
          throw words.Fault(Quoted(word) + " within a facet");
        }
        // The rest of the line is a name.
        isInSolid = IsKeyword(word, "solid");
        break;
      }
    }
  }
  if (isInSolid) {
    throw octant::Error("it ends without \"endsolid\"");
  }
  return WeldCorners(corners.data(), corners.size());
}

} // namespace

vtkSmartPointer<vtkPolyData> ParseStl(std::string_view bytes) {
  return IsBinary(bytes) ? ParseBinary(bytes) : ParseText(bytes);
}

} // namespace vtkOctant
