#include "tables/Text.h"

#include <vtk_utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <fstream>

namespace vtkOctant {

octant::Error CannotRead(const std::filesystem::path& file, const std::string& reason) {
  return octant::Error{"Cannot read " + file.string() + ": " + reason + "."};
}

std::size_t SizeOfFile(const std::filesystem::path& file) {
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(file, error);
  if (error) {
    throw CannotRead(file, error.message());
  }
  return size;
}

std::string ReadBytes(const std::filesystem::path& file, std::size_t limit) {
  std::string bytes(std::min(SizeOfFile(file), limit), 0);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw CannotRead(file, std::strerror(errno));
  }
  return bytes;
}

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
