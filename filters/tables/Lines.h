// Lines of text, which end in LF, CRLF or CR. All of this is much faster than splitting rows.
#pragma once

#include <string_view>

namespace vtkOctant {

inline bool IsLineEnd(char letter) { return letter == '\n' || letter == '\r'; }

inline bool StartsWith(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

/// The part of `text` before `rest`, which starts within it or at its end.
inline std::string_view Before(std::string_view text, std::string_view rest) {
  return text.substr(0, rest.data() - text.data());
}

/// Removes the first line from the text, and returns it without its end.
std::string_view TakeLine(std::string_view& text);

/// What follows `count` lines. It is empty if there are no more.
std::string_view AfterLines(std::string_view text, std::size_t count);

/// Without a last line that has no end.
inline std::string_view EndedLines(std::string_view text) {
  return text.substr(0, text.find_last_of("\r\n") + 1);
}

/// A last line counts even if it has no end.
std::size_t CountLines(std::string_view text);

/// Without the blanks and empty lines at its end.
std::string_view TrimEnd(std::string_view text);

} // namespace vtkOctant
