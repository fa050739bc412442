// Letters, encodings, and the users' text and numbers in messages.
#pragma once

#include <string>
#include <string_view>

namespace vtkOctant {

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

/// "1 hole", "2 holes".
inline std::string Counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace vtkOctant
