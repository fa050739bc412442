#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "assembly/Formats.h"
#include "assembly/Words.h"
#include "tables/Table.h"

namespace vtkOctant {
namespace {

struct Type {
  std::string_view Name, SizedName;
  std::size_t Bytes;
  /// From so many bytes, of which the lowest is first.
  double (*Decode)(const char*);
};

template <class T>
constexpr Type TypeFor(std::string_view name, std::string_view sizedName) {
  return {name, sizedName, sizeof(T), [](const char* bytes) {
            T value{};
            std::memcpy(&value, bytes, sizeof(T));
            return static_cast<double>(value);
          }};
}

/// Those of 64-bit integers are not standard, but meshio writes them.
constexpr std::array Types{
    TypeFor<std::int8_t>("char", "int8"),    TypeFor<std::uint8_t>("uchar", "uint8"),
    TypeFor<std::int16_t>("short", "int16"), TypeFor<std::uint16_t>("ushort", "uint16"),
    TypeFor<std::int32_t>("int", "int32"),   TypeFor<std::uint32_t>("uint", "uint32"),
    TypeFor<std::int64_t>("long", "int64"),  TypeFor<std::uint64_t>("ulong", "uint64"),
    TypeFor<float>("float", "float32"),      TypeFor<double>("double", "float64")};

/// The coordinates come first, so that their roles are their axes.
enum class Role : std::uint8_t { X, Y, Z, Corners, None };

struct Property {
  const Type* OfValues;
  /// Null if it is not a list.
  const Type* OfLength;
  Role Use;
};

struct Element {
  bool Has(Role role) const {
    return std::any_of(this->Properties.begin(), this->Properties.end(),
                       [role](const Property& each) { return each.Use == role; });
  }
  bool IsVertex() const { return this->Has(Role::X) && this->Has(Role::Y) && this->Has(Role::Z); }
  bool IsFace() const { return this->Has(Role::Corners); }

  std::string_view Name;
  int Count;
  std::vector<Property> Properties;
};

struct PlyHeader {
  bool IsText = true;
  bool IsBigEndian = false;
  std::vector<Element> Elements;
};

const Type* TypeNamed(const Words& words, std::string_view name) {
  for (const Type& type : Types) {
    if (name == type.Name || name == type.SizedName) {
      return &type;
    }
  }
  throw words.Fault("the unknown type " + Quoted(name));
}

Property ReadProperty(Words& words, std::string_view element) {
  const std::string_view first = words.Next();
  const bool isList = first == "list";
  const Type* ofLength = isList ? TypeNamed(words, words.Next()) : nullptr;
  const Type* ofValues = TypeNamed(words, isList ? words.Next() : first);
  const std::string_view name = words.Next();
  Role role = Role::None;
  if (element == "vertex" && !isList && (name == "x" || name == "y" || name == "z")) {
    role = static_cast<Role>(name[0] - 'x');
  } else if (element == "face" && isList && (name == "vertex_indices" || name == "vertex_index")) {
    role = Role::Corners;
  }
  return {ofValues, ofLength, role};
}

PlyHeader ReadHeader(Words& words) {
  if (!words.NextLine() || !IsKeyword(words.Next(), "ply")) {
    throw octant::Error("it does not start as a PLY file does");
  }
  PlyHeader header;
  while (words.NextLine()) {
    const std::string_view keyword = words.Next();
    if (keyword == "end_header") {
      return header;
    }
    if (keyword == "format") {
      const std::string_view format = words.Next();
      header.IsText = format == "ascii";
      header.IsBigEndian = format == "binary_big_endian";
      if (!header.IsText && !header.IsBigEndian && format != "binary_little_endian") {
        throw words.Fault("the unknown format " + Quoted(format));
      }
    } else if (keyword == "element") {
      const std::string_view name = words.Next();
      const std::optional<int> count = AsIndex(words.NumberOf(words.Next()));
      if (!count) {
        throw words.Fault("a count that is not a whole number from 0 to 2,147,483,647");
      }
      header.Elements.push_back({name, *count, {}});
    } else if (keyword == "property") {
      if (header.Elements.empty()) {
        throw words.Fault("a property of no element");
      }
      Element& element = header.Elements.back();
      element.Properties.push_back(ReadProperty(words, element.Name));
    }
  }
  throw octant::Error("it ends within its header");
}

/// Reads the elements after the header in their order. In text, each has a line.
class Body {
public:
  Body(Words& words, const PlyHeader& header) : Text(words), Header(header), Bytes(words.Rest()) {}

  /// False if the element is cut short, or the length of a list is no count.
  bool Read(const Element& element) {
    this->Corners.clear();
    return (!this->Header.IsText || this->Text.NextLine()) &&
           std::all_of(element.Properties.begin(), element.Properties.end(),
                       [this](const Property& property) { return this->Read(property); });
  }

  /// Of the last element, if it has them.
  std::array<double, 3> Position{};
  std::vector<vtkIdType> Corners;

private:
  bool Read(const Property& property) {
    const std::optional<int> length =
        property.OfLength == nullptr ? 1 : AsIndex(this->Next(*property.OfLength, true));
    for (int index = 0; index < length.value_or(0); ++index) {
      const std::optional<double> value =
          this->Next(*property.OfValues, property.Use != Role::None);
      if (!value) {
        return false;
      }
      if (property.Use == Role::Corners) {
        this->Corners.push_back(AsIndex(value).value_or(-1));
      } else if (property.Use != Role::None) {
        this->Position[static_cast<std::size_t>(property.Use)] = *value;
      }
    }
    return length.has_value();
  }

  /// A value that is not used may be any word, as the NaN of a normal is with some compilers.
  std::optional<double> Next(const Type& type, bool isUsed) {
    if (this->Header.IsText) {
      const std::string_view word = this->Text.Next();
      return word.empty() ? std::nullopt : std::optional(isUsed ? this->Text.NumberOf(word) : 0);
    }
    if (this->Bytes.size() < type.Bytes) {
      return std::nullopt;
    }
    const char* first = this->Bytes.data();
    this->Bytes.remove_prefix(type.Bytes);
    if (!this->Header.IsBigEndian) {
      return type.Decode(first);
    }
    std::array<char, sizeof(double)> reversed{};
    std::reverse_copy(first, first + type.Bytes, reversed.begin());
    return type.Decode(reversed.data());
  }

  Words& Text;
  const PlyHeader& Header;
  std::string_view Bytes;
};

/// Drops the elements that need not be read: those without properties, and all after the mesh.
void KeepUpToMesh(std::vector<Element>& elements) {
  const auto isBare = [](const Element& element) { return element.Properties.empty(); };
  elements.erase(std::remove_if(elements.begin(), elements.end(), isBare), elements.end());
  const auto isMesh = [](const Element& element) { return element.IsVertex() || element.IsFace(); };
  const auto isFace = [](const Element& element) { return element.IsFace() && element.Count > 0; };
  const bool hasFaces = std::any_of(elements.begin(), elements.end(), isFace);
  for (const Element& element : elements) {
    const bool isNeeded = !hasFaces || element.Name == "vertex" || element.Name == "tristrips";
    if (isNeeded && !isMesh(element) && element.Count > 0) {
      throw octant::Error("its " + Quoted(element.Name) + " elements are not vertices or polygons");
    }
  }
  elements.erase(std::find_if(elements.rbegin(), elements.rend(), isMesh).base(), elements.end());
}

bool HasDoublePositions(const Element& element) {
  return std::any_of(element.Properties.begin(), element.Properties.end(),
                     [](const Property& each) {
                       return each.Use <= Role::Z && each.OfValues->Bytes == sizeof(double);
                     });
}

} // namespace

vtkSmartPointer<vtkPolyData> ParsePly(std::string_view bytes) {
  Words words(bytes);
  PlyHeader header = ReadHeader(words);
  KeepUpToMesh(header.Elements);
  const bool isDouble =
      std::any_of(header.Elements.begin(), header.Elements.end(), HasDoublePositions);
  vtkSmartPointer<vtkPolyData> mesh = EmptyMesh(isDouble ? VTK_DOUBLE : VTK_FLOAT);
  Body body(words, header);
  for (const Element& element : header.Elements) {
    const bool isVertex = element.IsVertex();
    const bool isFace = element.IsFace();
    for (int index = 0; index < element.Count; ++index) {
      if (!body.Read(element)) {
        throw octant::Error("it is cut short or faulty at " + Quoted(element.Name) + " " +
                            std::to_string(index + 1) + " of " + std::to_string(element.Count));
      }
      if (isVertex) {
        mesh->GetPoints()->InsertNextPoint(body.Position.data());
      } else if (isFace) {
        mesh->GetPolys()->InsertNextCell(static_cast<vtkIdType>(body.Corners.size()),
                                         body.Corners.data());
      }
    }
  }
  return mesh;
}

} // namespace vtkOctant
