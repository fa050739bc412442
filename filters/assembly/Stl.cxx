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

/// What follows the declared facets is padding, a closing line, or facets that were not counted.
std::size_t CountFacets(std::string_view bytes) {
  constexpr std::string_view padding("\0 \r\n\x1A", 5);
  const std::size_t declared = DeclaredFacets(bytes);
  const std::size_t present = (bytes.size() - HeaderBytes) / FacetBytes;
  if (present < declared) {
    throw octant::Error("it ends after " + std::to_string(present) + " of its " +
                        std::to_string(declared) + " triangles");
  }
  const std::string_view surplus = bytes.substr(HeaderBytes + FacetBytes * declared);
  const std::size_t first = surplus.find_first_not_of(padding);
  if (present == declared || first == std::string_view::npos ||
      StartsWithKeyword(surplus.substr(first), "end")) {
    return declared;
  }
  const std::size_t count =
      declared + octant::divideUp(surplus.find_last_not_of(padding) + 1, FacetBytes);
  if (count > present) {
    throw octant::Error("it has more than the " + std::to_string(declared) +
                        " triangles that it declares, and ends within one");
  }
  return count;
}

/// For the corners and their weld together.
void RequireWeldMemory(std::size_t cornerCount) {
  RequireMemory(static_cast<double>(cornerCount * (sizeof(Vec3f) + WeldBytesPerCorner)),
                "Its triangles are too many", "it");
}

vtkSmartPointer<vtkPolyData> ParseBinary(std::string_view bytes) {
  const std::size_t count = CountFacets(bytes);
  const std::string_view facets = bytes.substr(HeaderBytes);
  RequireWeldMemory(3 * count);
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
  if (!words.NextLine() || !StartsWithKeyword(words.Next(), "solid")) {
    throw octant::Error("it does not start as an STL file does");
  }
  std::vector<Vec3f> corners;
  std::size_t closedCorners = 0;
  bool isInSolid = true;
  const auto coordinate = [&] { return static_cast<float>(words.NextNumber()); };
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
      } else if (StartsWithKeyword(word, "solid") || StartsWithKeyword(word, "endsolid")) {
        if (corners.size() != closedCorners) {
          throw words.Fault(Quoted(word) + " within a facet");
        }
        // The rest of the line is a name.
        isInSolid = StartsWithKeyword(word, "solid");
        break;
      }
    }
  }
  if (isInSolid) {
    throw octant::Error("it ends without \"endsolid\"");
  }
  RequireWeldMemory(corners.size());
  return WeldCorners(corners.data(), corners.size());
}

} // namespace

vtkSmartPointer<vtkPolyData> ParseStl(std::string_view bytes) {
  return IsBinary(bytes) ? ParseBinary(bytes) : ParseText(bytes);
}

} // namespace vtkOctant
