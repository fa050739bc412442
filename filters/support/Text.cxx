#include "support/Text.h"

#include <vtk_utf8.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace vtkOctant {

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string AsUtf8(std::string_view text) {
  // Without the space, a letter that is cut in two at the end would throw.
  const std::string padded = std::string(text) + ' ';
  std::string valid;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
  valid.erase(valid.size() - (valid.back() == ' ' ? 1 : 0));
  return valid;
}

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = LowerCase(letter);
  }
  return lower;
}

std::size_t CountLetters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](unsigned char byte) { return byte >= 'A'; });
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string shown(text.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return '"' + AsUtf8(shown) + (text.size() > longest ? "...\"" : "\"");
}

std::string NumberText(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

} // namespace vtkOctant
