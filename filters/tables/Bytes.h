// The content of files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "execution/error.h"

namespace vtkOctant {

constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
constexpr char ControlZ = '\x1A';

octant::Error CannotRead(const std::filesystem::path& file, const std::string& reason);

/// Throws if there is no such file.
std::size_t SizeOfFile(const std::filesystem::path& file);

/// The first `size` bytes of a file. Throws if they cannot be read.
void ReadBytes(const std::filesystem::path& file, std::size_t size, char* target);

/// Whether the bytes start with UTF-16's byte-order mark.
bool IsUtf16(std::string_view bytes);

/// Such bytes in UTF-8, with the mark. Nothing if they are not valid.
std::optional<std::string> FromUtf16(std::string_view bytes);

/// The remedy for a file in the wrong format or encoding.
constexpr const char* SaveAsUtf8 = "Save it as \"CSV UTF-8\".";

} // namespace vtkOctant
