// The content of files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "execution/error.h"

namespace vtkOctant {

constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
constexpr char ControlZ = '\x1A';

octant::Error CannotRead(const std::filesystem::path& file, const std::string& reason);

/// Throws if there is no such file.
std::size_t SizeOfFile(const std::filesystem::path& file);

/// At most `limit` bytes from the start of a file. Throws if it cannot be read.
std::string ReadBytes(const std::filesystem::path& file, std::size_t limit = std::string::npos);

/// The remedy for a file in the wrong format or encoding.
constexpr const char* SaveAsUtf8 = "Save it as \"CSV UTF-8\".";

} // namespace vtkOctant
