// The encodings of text files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vtkOctant {

constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
constexpr char ControlZ = '\x1A';

/// Whether the bytes start with UTF-16's byte-order mark.
bool IsUtf16(std::string_view bytes);

/// Such bytes in UTF-8, with the mark. Nothing if they are not valid.
std::optional<std::string> FromUtf16(std::string_view bytes);

/// The remedy for a file in the wrong format or encoding.
constexpr const char* SaveAsUtf8 = "Save it as \"CSV UTF-8\".";

} // namespace vtkOctant
