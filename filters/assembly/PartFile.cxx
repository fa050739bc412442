#include "assembly/PartFile.h"

#include "assembly/Formats.h"
#include "execution/error.h"
#include "input/Triangles.h"
#include "support/InputFile.h"
#include "support/Memory.h"
#include "support/Text.h"

namespace vtkOctant {
namespace {

namespace fs = std::filesystem;

using Parser = vtkSmartPointer<vtkPolyData> (*)(std::string_view);

/// Null for any other format.
Parser ParserFor(const fs::path& file) {
  const std::string extension = LowerCase(file.extension().string());
  return extension == ".stl"   ? ParseStl
         : extension == ".obj" ? ParseObj
         : extension == ".ply" ? ParsePly
                               : nullptr;
}

void RequirePolygons(vtkPolyData* part) {
  if (part->GetPolys()->GetNumberOfConnectivityIds() == 0) {
    throw octant::Error("it has no faces");
  }
  if (!HasPointsOf(part->GetPolys(), part)) {
    throw octant::Error("a face uses a vertex that is not there");
  }
}

} // namespace

bool IsPartFile(const fs::path& file) { return ParserFor(file) != nullptr; }

vtkSmartPointer<vtkPolyData> ReadPart(const fs::path& file) {
  const Parser parse = ParserFor(file);
  if (parse == nullptr) {
    throw octant::Error("The part " + file.string() + " is not an STL, OBJ or PLY file. Export " +
                        "it as one, and give its name with the extension.");
  }
  const InputFile input(file);
  const std::size_t size = input.Size();
  RequireMemory(static_cast<double>(size), "Split it into smaller parts.",
                ("The part " + file.string()).c_str());
  const Mapped<char> bytes = NewMapped<char>(size);
  if (!input.Read(0, size, bytes.get())) {
    throw CannotRead(file, "it has become shorter");
  }
  try {
    if (size == 0) {
      throw octant::Error("it is empty");
    }
    vtkSmartPointer<vtkPolyData> part = parse({bytes.get(), size});
    RequirePolygons(part);
    return part;
  } catch (const octant::Error& reason) {
    throw octant::Error("Cannot use the part " + file.string() + ": " + reason.what() +
                        ". Export it again, or leave it out.");
  }
}

} // namespace vtkOctant
