#include "tables/Lines.h"

#include <algorithm>
#include <cstdint>

namespace vtkOctant {
namespace {

/// Counts the indices below `size` that match, in runs that compile to vector instructions.
template <class Matches>
std::size_t CountMatches(std::size_t size, Matches matches) {
  constexpr std::size_t run = 128;
  std::size_t count = 0;
  std::size_t first = 0;
  for (; first + run <= size; first += run) {
    std::uint8_t found = 0;
    for (std::size_t index = 0; index < run; ++index) {
      found += matches(first + index);
    }
    count += found;
  }
  for (; first < size; ++first) {
    count += matches(first);
  }
  return count;
}

/// The line ends in the first `size` letters, after which there must be one more.
std::size_t CountLineEnds(std::string_view text, std::size_t size) {
  return CountMatches(size, [text](std::size_t at) {
    const char letter = text[at];
    const char next = text[at + 1];
    const bool isLoneReturn = letter == '\r' && next != '\n';
    return static_cast<int>(letter == '\n') + static_cast<int>(isLoneReturn);
  });
}

} // namespace

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line =
      text.substr(0, std::find_if(text.begin(), text.end(), IsLineEnd) - text.begin());
  text.remove_prefix(line.size());
  text.remove_prefix(StartsWith(text, "\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::string_view AfterLines(std::string_view text, std::size_t count) {
  constexpr std::size_t stride = 2048;
  while (text.size() > stride) {
    const std::size_t passed = CountLineEnds(text, stride);
    if (passed >= count) {
      break;
    }
    count -= passed;
    text.remove_prefix(stride);
  }
  for (; count > 0 && !text.empty(); --count) {
    TakeLine(text);
  }
  return text;
}

std::size_t CountLines(std::string_view text) {
  return text.empty() ? 0 : CountLineEnds(text, text.size() - 1) + 1;
}

std::string_view TrimEnd(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

} // namespace vtkOctant
