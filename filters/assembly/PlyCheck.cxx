#include "assembly/PlyCheck.h"

#include <vtkDoubleArray.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "execution/error.h"
#include "support/Text.h"
#include "tables/Table.h"

namespace vtkOctant {
namespace {

constexpr Separator Blanks{' '};
/// VTK counts a face's corners in one byte.
constexpr int MostCorners = 255;

struct Property {
  std::string_view Name;
  std::size_t Bytes;
  /// Those of a list's length, or 0 if it is not a list.
  std::size_t CountBytes;
};

struct Element {
  std::string_view Name;
  int Count;
  std::vector<Property> Properties;
};

struct PlyHeader {
  std::string_view Format;
  std::vector<Element> Elements;
  std::string_view Body;
};

std::size_t BytesOf(std::string_view type) {
  constexpr std::array<std::string_view, 16> types{
      "char", "uchar", "int8",  "uint8",  "short", "ushort",  "int16",  "uint16",
      "int",  "uint",  "int32", "uint32", "float", "float32", "double", "float64"};
  const std::size_t index = std::find(types.begin(), types.end(), type) - types.begin();
  if (index == types.size()) {
    throw octant::Error("its header has the unknown type " + Quoted(type));
  }
  return index < 4 ? 1 : index < 8 ? 2 : index < 14 ? 4 : 8;
}

PlyHeader ReadHeader(std::string_view content) {
  RowScanner scanner(content, Blanks);
  Row row;
  if (!scanner.ReadRow(row) || row.Fields[0] != "ply") {
    throw octant::Error("it does not start as a PLY file does");
  }
  PlyHeader header;
  while (scanner.ReadRow(row)) {
    const std::vector<std::string_view>& words = row.Fields;
    const bool isProperty = words[0] == "property" && !header.Elements.empty();
    if (words[0] == "end_header") {
      const std::size_t end = content.find('\n', row.Text.data() - content.data());
      header.Body = end == std::string_view::npos ? "" : content.substr(end + 1);
      return header;
    }
    if (words[0] == "format" && words.size() == 3) {
      header.Format = words[1];
    } else if (words[0] == "element" && words.size() == 3 && AsIndex(ParseNumber(words[2]))) {
      header.Elements.push_back({words[1], AsIndex(ParseNumber(words[2])).value_or(0), {}});
    } else if (isProperty && words.size() == 3) {
      header.Elements.back().Properties.push_back({words[2], BytesOf(words[1]), 0});
    } else if (isProperty && words.size() == 5) {
      header.Elements.back().Properties.push_back({words[4], BytesOf(words[3]), BytesOf(words[2])});
    } else if (words[0] == "format" || words[0] == "element" || words[0] == "property") {
      throw octant::Error("its header has the faulty line " + Quoted(row.Text));
    }
  }
  throw octant::Error("it ends within its header");
}

/// Hands out the values of the body in order. In text, each element has a line.
class Values {
public:
  explicit Values(const PlyHeader& header)
      : Rest(header.Body),
        Scanner(header.Body, Blanks),
        IsText(header.Format == "ascii"),
        IsBigEndian(header.Format == "binary_big_endian") {}

  /// False if the text has no more lines, or VTK would stumble over an empty one.
  bool StartElement() {
    const std::size_t previous = this->Line.Line;
    this->Field = 0;
    return !this->IsText || (this->Scanner.ReadRow(this->Line) && this->Line.Line == previous + 1);
  }

  /// Reads a double, or else an unsigned integer; the value of anything else means nothing.
  std::optional<double> Read(std::size_t bytes) {
    if (this->IsText) {
      return this->Field < this->Line.Fields.size() ? ParseNumber(this->Line.Fields[this->Field++])
                                                    : std::nullopt;
    }
    if (this->Rest.size() < bytes) {
      return std::nullopt;
    }
    std::uint64_t bits = 0;
    for (std::size_t byte = 0; byte < bytes; ++byte) {
      bits = bits << 8 |
             static_cast<unsigned char>(this->Rest[this->IsBigEndian ? byte : bytes - 1 - byte]);
    }
    this->Rest.remove_prefix(bytes);
    auto value = static_cast<double>(bits);
    if (bytes == sizeof(value)) {
      std::memcpy(&value, &bits, sizeof(value));
    }
    return value;
  }

private:
  std::string_view Rest;
  RowScanner Scanner;
  Row Line;
  std::size_t Field = 0;
  bool IsText;
  bool IsBigEndian;
};

/// Reads one element. `position` gets its x, y and z. False if it is faulty or cut short.
bool Walk(const Element& element, Values& values, std::array<double, 3>& position) {
  if (!values.StartElement()) {
    return false;
  }
  for (const Property& property : element.Properties) {
    const std::optional<int> count =
        property.CountBytes == 0 ? 1 : AsIndex(values.Read(property.CountBytes));
    if (!count) {
      return false;
    }
    if (*count > MostCorners) {
      throw octant::Error("it has a face with more than 255 corners");
    }
    for (int index = 0; index < *count; ++index) {
      const std::optional<double> value = values.Read(property.Bytes);
      if (!value) {
        return false;
      }
      if (property.Name == "x" || property.Name == "y" || property.Name == "z") {
        position[property.Name[0] - 'x'] = *value;
      }
    }
  }
  return true;
}

bool HasDoublePositions(const Element& vertex) {
  const auto isDouble = [](const Property& property) {
    return property.Bytes == sizeof(double) &&
           (property.Name == "x" || property.Name == "y" || property.Name == "z");
  };
  return std::count_if(vertex.Properties.begin(), vertex.Properties.end(), isDouble) == 3;
}

bool IsMeshElement(const Element& element) {
  const auto listsCorners = [](const Property& property) {
    return property.Name == "vertex_indices" && property.CountBytes > 0;
  };
  return element.Name == "vertex" ||
         (element.Name == "face" &&
          std::any_of(element.Properties.begin(), element.Properties.end(), listsCorners));
}

} // namespace

vtkSmartPointer<vtkDataArray> CheckPly(std::string_view content) {
  const PlyHeader header = ReadHeader(content);
  Values values(header);
  vtkSmartPointer<vtkDoubleArray> positions;
  int meshElements = 0;
  for (const Element& element : header.Elements) {
    if (!IsMeshElement(element)) {
      // VTK reads on as if they were not there.
      if (element.Count > 0 && meshElements < 2) {
        throw octant::Error("its " + Quoted(element.Name) +
                            " elements are not vertices or polygons");
      }
      continue;
    }
    ++meshElements;
    const bool keepsPositions = element.Name == "vertex" && HasDoublePositions(element);
    if (keepsPositions) {
      positions = vtkSmartPointer<vtkDoubleArray>::New();
      positions->SetNumberOfComponents(3);
    }
    for (int index = 0; index < element.Count; ++index) {
      std::array<double, 3> position{};
      if (!Walk(element, values, position)) {
        throw octant::Error("it is cut short or faulty at " + std::string(element.Name) + " " +
                            std::to_string(index + 1) + " of " + std::to_string(element.Count));
      }
      if (keepsPositions) {
        positions->InsertNextTypedTuple(position.data());
      }
    }
  }
  if (meshElements != 2) {
    throw octant::Error("it has no faces");
  }
  return positions;
}

} // namespace vtkOctant
