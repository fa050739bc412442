#include "tables/Bytes.h"

#include <vtk_utf8.h>

#include "tables/Lines.h"

namespace vtkOctant {
namespace {

constexpr std::string_view BigEndianMark = "\xFE\xFF";

} // namespace

bool IsUtf16(std::string_view bytes) {
  return StartsWith(bytes, BigEndianMark) || StartsWith(bytes, "\xFF\xFE");
}

std::optional<std::string> FromUtf16(std::string_view bytes) {
  const bool bigEndian = StartsWith(bytes, BigEndianMark);
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    const auto first = static_cast<unsigned char>(bytes[2 * unit]);
    const auto second = static_cast<unsigned char>(bytes[2 * unit + 1]);
    units[unit] = bigEndian ? first << 8 | second : second << 8 | first;
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
  return text;
}

} // namespace vtkOctant
