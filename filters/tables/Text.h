// The content of files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace vtkOctant {

/// At most `limit` bytes from the start of a file. Throws if it cannot be read.
std::string ReadBytes(const std::filesystem::path& file, std::size_t limit = std::string::npos);

/// As ReadBytes, without a byte-order mark, and with UTF-16 turned into UTF-8. Throws if the file
/// is not text. Other encodings pass, since they spell numbers as UTF-8 does.
std::string ReadText(const std::filesystem::path& file, std::size_t limit = std::string::npos);

bool IsUtf8(std::string_view text);

/// Only ASCII letters change.
std::string LowerCase(std::string_view text);

/// The user's text for a message: in quotes, on one line, and cut short if it is long.
std::string Quoted(std::string_view text);

/// A number for a message, as short as its value allows.
std::string NumberText(double value);

/// The remedy for a file in the wrong format or encoding.
constexpr const char* SaveAsUtf8 = "Save it as \"CSV UTF-8\".";

} // namespace vtkOctant
