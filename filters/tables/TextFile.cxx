#include "tables/TextFile.h"

#include <sys/mman.h>
#include <vtk_utf8.h>

#include <cstdio>
#include <cstring>

#include "tables/Lines.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

/// A binary file has a zero byte within so many.
constexpr std::size_t TellingBytes = std::size_t{64} << 10;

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

TextFile::TextFile(const std::filesystem::path& file) : FileName(file.string()) {
  this->Map();
  const std::string_view bytes = this->Content;
  if (StartsWith(bytes, "PK\3\4") || StartsWith(bytes, "\xD0\xCF\x11\xE0")) {
    throw octant::Error(this->FileName + " is a workbook or an archive, not text. " + SaveAsUtf8);
  }
  if (const bool gzip = StartsWith(bytes, "\x1F\x8B");
      gzip || StartsWith(bytes, "\x28\xB5\x2F\xFD")) {
    throw octant::Error(this->FileName + " is compressed with " + (gzip ? "gzip" : "zstd") +
                        ". Unpack it first.");
  }
  this->Decode();
}

void TextFile::Map() {
  const std::size_t size = SizeOfFile(this->FileName);
  if (size == 0) {
    return;
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
      std::fopen(this->FileName.c_str(), "rb"), std::fclose);
  void* start =
      stream ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(stream.get()), 0) : MAP_FAILED;
  if (start == MAP_FAILED) {
    throw CannotRead(this->FileName, std::strerror(errno));
  }
  this->Mapping.reset(start, [size](void* mapping) { munmap(mapping, size); });
  this->Content = {static_cast<const char*>(start), size};
}

void TextFile::Decode() {
  const auto notText = [&] {
    return NotText(this->FileName + " is not text in a known encoding. " + SaveAsUtf8);
  };
  if (const bool bigEndian = StartsWith(this->Content, "\xFE\xFF");
      bigEndian || StartsWith(this->Content, "\xFF\xFE")) {
    try {
      this->Decoded = FromUtf16(this->Content, bigEndian);
    } catch (const utf8::exception&) {
      throw notText();
    }
    this->Content = this->Decoded;
    this->Mapping.reset();
  }
  if (StartsWith(this->Content, "\xEF\xBB\xBF")) {
    this->Content.remove_prefix(3);
  }
  if (this->Content.substr(0, TellingBytes).find('\0') != std::string_view::npos) {
    throw notText();
  }
}

std::string TextFile::Where(std::string_view part, std::size_t linesOn) const {
  const std::size_t start = part.data() - this->Content.data();
  return AtLine(this->FileName, CountLines(this->Content.substr(0, start + 1)) + linesOn);
}

} // namespace vtkOctant
