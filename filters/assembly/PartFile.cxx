#include "assembly/PartFile.h"

#include <vtkByteSwap.h>
#include <vtkCommand.h>
#include <vtkExecutive.h>
#include <vtkOBJReader.h>
#include <vtkPLYReader.h>
#include <vtkSTLReader.h>
#include <vtksys/SystemTools.hxx>

#include <cstring>

#include "assembly/PlyCheck.h"
#include "assembly/Weld.h"
#include "execution/error.h"
#include "support/Text.h"
#include "tables/Bytes.h"

namespace vtkOctant {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t StlHeaderBytes = 84;
constexpr std::size_t StlTriangleBytes = 50;

std::string ExtensionOf(const fs::path& file) { return LowerCase(file.extension().string()); }

/// Keeps VTK's messages from the user, and remembers the first error.
struct Listener {
  void Hear(vtkObject* /*caller*/, unsigned long event, void* text) {
    if (event == vtkCommand::ErrorEvent && this->FirstError.empty()) {
      // The message proper follows the place in VTK's source and the reader's address.
      const std::string message = static_cast<const char*>(text);
      const std::size_t address = message.find("): ");
      const std::size_t start = address == std::string::npos ? 0 : address + 3;
      this->FirstError = message.substr(start, message.find('\n', start) - start);
    }
  }

  std::string FirstError;
};

vtkSmartPointer<vtkPolyData> Run(vtkAbstractPolyDataReader* reader, const fs::path& file) {
  Listener listener;
  for (vtkObject* speaker : std::initializer_list<vtkObject*>{reader, reader->GetExecutive()}) {
    speaker->AddObserver(vtkCommand::ErrorEvent, &listener, &Listener::Hear);
    speaker->AddObserver(vtkCommand::WarningEvent, &listener, &Listener::Hear);
  }
  reader->SetFileName(file.c_str());
  reader->Update();
  if (!listener.FirstError.empty()) {
    const std::size_t lastWords = listener.FirstError.rfind(file.string());
    const std::size_t start = lastWords == std::string::npos ? 0 : lastWords + file.string().size();
    throw octant::Error("its reader says " + Quoted(listener.FirstError.substr(start)));
  }
  return reader->GetOutput();
}

/// VTK takes a binary file that is cut short for a smaller part.
vtkSmartPointer<vtkPolyData> ReadStl(const fs::path& file, const std::string& header) {
  using Tools = vtksys::SystemTools;
  if (header.size() == StlHeaderBytes &&
      Tools::DetectFileType(file.c_str()) == Tools::FileTypeBinary) {
    std::uint32_t declared = 0;
    std::memcpy(&declared, &header[StlHeaderBytes - sizeof(declared)], sizeof(declared));
    vtkByteSwap::Swap4LE(&declared);
    const std::size_t present = (fs::file_size(file) - StlHeaderBytes) / StlTriangleBytes;
    if (present < declared) {
      throw octant::Error("it ends after " + std::to_string(present) + " of its " +
                          std::to_string(declared) + " triangles");
    }
  }
  const vtkNew<vtkSTLReader> reader;
  reader->MergingOff();
  return WeldCorners(Run(reader, file));
}

vtkSmartPointer<vtkPolyData> ReadPly(const fs::path& file) {
  std::string content = ReadBytes(file);
  // Programs differ over the name of a face's corners, and VTK knows only the other.
  constexpr std::string_view singular = " vertex_index";
  const std::string header = content.substr(0, content.find("end_header"));
  if (const std::size_t at = header.rfind(singular); at != std::string::npos) {
    content.replace(at, singular.size(), " vertex_indices");
  }
  const vtkSmartPointer<vtkDataArray> exactPoints = CheckPly(content);
  const vtkNew<vtkPLYReader> reader;
  reader->ReadFromInputStringOn();
  reader->SetInputString(content);
  reader->SetDuplicatePointsForFaceTexture(false);
  vtkSmartPointer<vtkPolyData> part = Run(reader, file);
  if (exactPoints != nullptr && part->GetNumberOfPoints() > 0) {
    part->GetPoints()->SetData(exactPoints);
  }
  return part;
}

void RequirePolygons(vtkPolyData* part) {
  if (part->GetNumberOfPolys() == 0) {
    throw octant::Error("it has no faces");
  }
  const double* ids = part->GetPolys()->GetConnectivityArray()->GetRange();
  if (ids[0] < 0 || ids[1] >= static_cast<double>(part->GetNumberOfPoints())) {
    throw octant::Error("a face uses a vertex that is not there");
  }
}

} // namespace

bool IsPartFile(const fs::path& file) {
  const std::string extension = ExtensionOf(file);
  return extension == ".stl" || extension == ".obj" || extension == ".ply";
}

vtkSmartPointer<vtkPolyData> ReadPart(const fs::path& file) {
  if (!IsPartFile(file)) {
    throw octant::Error("The part " + file.string() + " is not an STL, OBJ or PLY file. Export " +
                        "it as one, and give its name with the extension.");
  }
  const std::string start = ReadBytes(file, StlHeaderBytes);
  try {
    if (start.empty()) {
      throw octant::Error("it is empty");
    }
    const std::string extension = ExtensionOf(file);
    vtkSmartPointer<vtkPolyData> part = extension == ".stl"   ? ReadStl(file, start)
                                        : extension == ".ply" ? ReadPly(file)
                                                              : Run(vtkNew<vtkOBJReader>(), file);
    RequirePolygons(part);
    return part;
  } catch (const octant::Error& reason) {
    throw octant::Error("Cannot use the part " + file.string() + ": " + reason.what() +
                        ". Export it again, or leave it out.");
  }
}

} // namespace vtkOctant
