#include "tables/TextFile.h"

#include <tbb/parallel_for.h>
#include <unistd.h>
#include <vtk_utf8.h>

#include <cstring>

#include "tables/Lines.h"
#include "tables/Text.h"

namespace vtkOctant {
namespace {

/// A binary file has a zero byte within so many.
constexpr std::size_t TellingBytes = std::size_t{64} << 10;

/// What a thread reads at once.
constexpr std::size_t PieceBytes = std::size_t{1} << 20;

/// HoldMore takes at least so much, and so many times the rest, which it reads again.
constexpr std::size_t LeastMore = std::size_t{16} << 20;
constexpr std::size_t Growth = 3;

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

TextFile::TextFile(const std::filesystem::path& file, std::size_t limit)
    : FileName(file.string()),
      End(SizeOfFile(file)),
      Stream(std::fopen(this->FileName.c_str(), "rb"), std::fclose) {
  if (!this->Stream) {
    throw CannotRead(file, std::strerror(errno));
  }
  this->First = this->Read(0, TopBytes);
  const std::string_view bytes = this->First;
  if (StartsWith(bytes, "PK\3\4") || StartsWith(bytes, "\xD0\xCF\x11\xE0")) {
    throw octant::Error(this->FileName + " is a workbook or an archive, not text. " + SaveAsUtf8);
  }
  if (const bool gzip = StartsWith(bytes, "\x1F\x8B");
      gzip || StartsWith(bytes, "\x28\xB5\x2F\xFD")) {
    throw octant::Error(this->FileName + " is compressed with " + (gzip ? "gzip" : "zstd") +
                        ". Unpack it first.");
  }
  this->Decode();
  this->Hold(0, std::min(limit, this->Size()));
}

void TextFile::Decode() {
  const auto notText = [&] {
    return NotText(this->FileName + " is not text in a known encoding. " + SaveAsUtf8);
  };
  if (const bool bigEndian = StartsWith(this->First, "\xFE\xFF");
      bigEndian || StartsWith(this->First, "\xFF\xFE")) {
    try {
      this->Decoded = FromUtf16(this->Read(0, this->Size()), bigEndian);
    } catch (const utf8::exception&) {
      throw notText();
    }
    this->Stream.reset();
    this->End = this->Decoded.size();
    this->First = this->Read(0, TopBytes);
  }
  if (const std::string_view mark = "\xEF\xBB\xBF"; StartsWith(this->First, mark)) {
    this->Start = mark.size();
    this->First.erase(0, mark.size());
  }
  // A crash may leave zeros after lines of text.
  std::string_view top = this->Top().substr(0, TellingBytes);
  if (top.find('\n') != std::string_view::npos) {
    top = top.substr(0, top.find_last_not_of('\0') + 1);
  }
  if (top.find('\0') != std::string_view::npos) {
    throw notText();
  }
}

void TextFile::Copy(std::size_t offset, std::size_t size, char* target) const {
  if (!this->Stream) {
    this->Decoded.copy(target, size, this->Start + offset);
    return;
  }
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = pread(fileno(this->Stream.get()), target + done, size - done,
                                static_cast<off_t>(this->Start + offset + done));
    if (count == 0) {
      throw this->HasChanged();
    }
    if (count < 0 && errno != EINTR) {
      throw CannotRead(this->FileName, std::strerror(errno));
    }
    done += std::max<ssize_t>(count, 0);
  }
}

std::string TextFile::Read(std::size_t offset, std::size_t limit) const {
  std::string text(std::min(limit, this->Size() - offset), 0);
  this->Copy(offset, text.size(), text.data());
  return text;
}

void TextFile::Hold(std::size_t offset, std::size_t size) {
  if (offset + size > this->Size()) {
    throw this->HasChanged();
  }
  if (size > this->Capacity) {
    this->Memory.reset();
    RequireMemory(size, 1, "Split " + this->FileName + " into smaller files.");
    this->Memory = NewMapped<char>(size);
    this->Capacity = size;
  }
  this->Offset = offset;
  this->Content = {this->Memory.get(), size};
  tbb::parallel_for(std::size_t{0}, size, PieceBytes, [&](std::size_t first) {
    this->Copy(offset + first, std::min(PieceBytes, size - first), this->Memory.get() + first);
  });
}

void TextFile::HoldMore(std::string_view rest) {
  const std::size_t offset = this->OffsetOf(rest);
  const std::size_t wanted = std::max({LeastMore, Growth * rest.size(), this->Capacity});
  this->Hold(offset, std::min(wanted, this->Size() - offset));
}

std::string TextFile::Where(std::string_view piece, std::size_t linesOn) const {
  std::size_t line = 1 + linesOn;
  const std::size_t end = this->OffsetOf(piece);
  for (std::size_t first = 0; first < end; first += PieceBytes) {
    // The letter after a line end makes it count.
    line += CountLines(this->Read(first, std::min(PieceBytes, end - first) + 1)) - 1;
  }
  return AtLine(this->FileName, line);
}

} // namespace vtkOctant
