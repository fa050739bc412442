#include "tables/Text.h"

#include <vtk_utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <fstream>

#include "execution/error.h"

namespace vtkOctant {
namespace {

bool StartsWith(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

std::string FromUtf16(std::string_view bytes, bool bigEndian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    const auto first = static_cast<unsigned char>(bytes[2 * unit]);
    const auto second = static_cast<unsigned char>(bytes[2 * unit + 1]);
    units[unit] = bigEndian ? first << 8 | second : second << 8 | first;
  }
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

} // namespace

std::string ReadBytes(const std::filesystem::path& file, std::size_t limit) {
  const auto failure = [&](const std::string& reason) {
    return octant::Error("Cannot read " + file.string() + ": " + reason + ".");
  };
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(file, error);
  if (error) {
    throw failure(error.message());
  }
  std::string bytes(std::min(size, limit), 0);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw failure(std::strerror(errno));
  }
  return bytes;
}

std::string ReadText(const std::filesystem::path& file, std::size_t limit) {
  std::string text = ReadBytes(file, limit);
  if (StartsWith(text, "PK\3\4") || StartsWith(text, "\xD0\xCF\x11\xE0")) {
    throw octant::Error(file.string() + " is a workbook or an archive, not text. " + SaveAsUtf8);
  }
  const auto notText = [&] {
    return octant::Error(file.string() + " is not text in a known encoding. " + SaveAsUtf8);
  };
  if (const bool bigEndian = StartsWith(text, "\xFE\xFF");
      bigEndian || StartsWith(text, "\xFF\xFE")) {
    try {
      text = FromUtf16(text, bigEndian);
    } catch (const utf8::exception&) {
      throw notText();
    }
  }
  if (StartsWith(text, "\xEF\xBB\xBF")) {
    text.erase(0, 3);
  }
  if (text.find('\0') != std::string::npos) {
    throw notText();
  }
  return text;
}

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string shown(text.substr(0, longest));
  // The ending also keeps a letter that was cut in two from being the last thing decoded.
  shown += text.size() > longest ? "...\"" : "\"";
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  std::string quoted = "\"";
  utf8::replace_invalid(shown.begin(), shown.end(), std::back_inserter(quoted));
  return quoted;
}

std::string NumberText(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

} // namespace vtkOctant
