#include "tables/TextFile.h"

#include "support/Memory.h"
#include "tables/Bytes.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

/// A binary file has a zero byte within so many.
constexpr std::size_t TellingBytes = std::size_t{64} << 10;

/// What a search reads at once.
constexpr std::size_t WindowBytes = std::size_t{512} << 10;

} // namespace

TextFile::TextFile(const std::filesystem::path& file, std::size_t limit)
    : FileName(file.string()), Stream(std::in_place, file), End(this->Stream->Size()) {
  this->First = this->Read(this->All().First(TopBytes));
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
  this->DropEndMarks();
  this->Hold(this->All().First(limit));
}

void TextFile::Decode() {
  const auto notText = [&] {
    return NotText(this->FileName + " is not text in a known encoding. " + SaveAsUtf8);
  };
  if (IsUtf16(this->First)) {
    std::optional<std::string> text = FromUtf16(this->Read(this->All()));
    if (!text) {
      throw notText();
    }
    this->Decoded = std::move(*text);
    this->Stream.reset();
    this->End = this->Decoded.size();
    this->First = this->Read(this->All().First(TopBytes));
  }
  if (StartsWith(this->First, ByteOrderMark)) {
    this->Start = ByteOrderMark.size();
    this->First.erase(0, ByteOrderMark.size());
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

/// DOS ends a text with a Ctrl-Z, and some programs fill its last record with them.
void TextFile::DropEndMarks() {
  constexpr std::size_t longestRecord = 1024;
  const std::string tail = this->Read(this->All().Last(longestRecord));
  const std::size_t mark = tail.find(ControlZ, tail.find_last_not_of("\x1A\r\n") + 1);
  this->End -= tail.size() - std::min(mark, tail.size());
  this->First.resize(std::min(this->First.size(), this->Size()));
}

void TextFile::Copy(Span span, char* target) const {
  if (span.End > this->Size()) {
    throw this->HasChanged();
  }
  if (!this->Stream) {
    this->Decoded.copy(target, span.Size(), this->Start + span.Begin);
  } else if (!this->Stream->Read(this->Start + span.Begin, span.Size(), target)) {
    throw this->HasChanged();
  }
}

std::string TextFile::Read(Span span) const {
  std::string text;
  this->Read(span, text);
  return text;
}

std::string_view TextFile::Read(Span span, std::string& buffer) const {
  buffer.resize(std::max(buffer.size(), span.Size()));
  this->Copy(span, buffer.data());
  return {buffer.data(), span.Size()};
}

void TextFile::Hold(Span span) {
  this->Content = {};
  if (span.Size() > this->Memory.size()) {
    RequireMemory(span.Size(), 1, "Split " + this->FileName + " into smaller files.");
  }
  this->Offset = span.Begin;
  this->Content = this->Read(span, this->Memory);
}

std::string_view TextFile::HoldLines(Span span, std::size_t count) {
  if (span.End > this->Size()) {
    throw this->HasChanged();
  }
  for (std::size_t size = WindowBytes;; size *= 2) {
    if (span.Begin >= this->Offset && span.Begin - this->Offset <= this->Content.size()) {
      std::string_view text = this->Content.substr(span.Begin - this->Offset, span.Size());
      if (text.size() == span.Size()) {
        return text;
      }
      // A last CR may be half of a CRLF.
      text =
          EndedLines(text.substr(0, text.size() - (!text.empty() && text.back() == '\r' ? 1 : 0)));
      if (!AfterLines(text, count).empty()) {
        return text;
      }
    }
    this->Hold(Span{span.Begin, this->Size()}.First(size));
  }
}

std::string TextFile::Where(std::size_t offset, std::size_t linesOn) const {
  std::size_t line = 1 + linesOn;
  std::string buffer;
  for (std::size_t first = 0; first < offset; first += WindowBytes) {
    // The letter after a line end makes it count.
    const std::size_t end = std::min({first + WindowBytes + 1, offset + 1, this->Size()});
    line += CountLines(this->Read({first, end}, buffer)) - 1;
  }
  return AtLine(this->FileName, line);
}

} // namespace vtkOctant
