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

bool IsUtf8(std::string_view text);

/// With a replacement character for whatever is not UTF-8.
std::string AsUtf8(std::string_view text);

/// Only ASCII letters change.
inline char LowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string LowerCase(std::string_view text);

/// Every byte from A up counts, so that all scripts do.
std::size_t CountLetters(std::string_view text);

/// The user's text for a message: in quotes, on one line, and cut short if it is long.
std::string Quoted(std::string_view text);

/// A number for a message, as short as its value allows.
std::string NumberText(double value);

/// The remedy for a file in the wrong format or encoding.
constexpr const char* SaveAsUtf8 = "Save it as \"CSV UTF-8\".";

} // namespace vtkOctant
