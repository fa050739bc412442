// A text file, of which one part at a time is in memory. The part is a copy: a mapping would end
// the process if a simulation restarted and shortened the file.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/InputFile.h"

namespace vtkOctant {

/// A file is binary, or in an encoding that is not known.
class NotText : public octant::Error {
public:
  using Error::Error;
};

/// Offsets in the text of a file.
struct Span {
  std::size_t Size() const { return this->End - this->Begin; }
  bool IsEmpty() const { return this->Begin == this->End; }
  /// At most so much of it.
  Span First(std::size_t size) const {
    return {this->Begin, this->Begin + std::min(size, this->Size())};
  }
  Span Last(std::size_t size) const {
    return {this->End - std::min(size, this->Size()), this->End};
  }

  std::size_t Begin = 0, End = 0;
};

/// The text has no byte-order mark and no final Ctrl-Z, and UTF-16 is turned into UTF-8. Other
/// encodings pass, since they spell numbers as UTF-8 does.
class TextFile {
public:
  static constexpr std::size_t TopBytes = std::size_t{256} << 10;

  /// Holds the text up to `limit`. Throws if the file cannot be read, or is not text.
  explicit TextFile(const std::filesystem::path& file, std::size_t limit = std::string::npos);
  TextFile(const TextFile&) = delete;
  void operator=(const TextFile&) = delete;

  const std::string& Name() const { return this->FileName; }
  /// Of the whole text.
  std::size_t Size() const { return this->End - this->Start; }
  Span All() const { return {0, this->Size()}; }
  /// Its first TopBytes, whichever part is held.
  std::string_view Top() const { return this->First; }

  /// The part that is held.
  std::string_view Text() const { return this->Content; }
  /// Where a piece of that part starts in the whole text.
  std::size_t OffsetOf(std::string_view piece) const {
    return this->Offset + (piece.data() - this->Content.data());
  }

  /// Whole lines from the start of a span: more than `count`, or else all. This may replace the
  /// part, which ends all views of it. Like Read, it throws if the file has become shorter.
  std::string_view HoldLines(Span span, std::size_t count = 0);

  /// Any thread may call these.
  std::string Read(Span span) const;
  std::string_view Read(Span span, std::string& buffer) const;

  /// The start of a message about the line that is `linesOn` below an offset, or below the start of
  /// a piece of the part. It counts all the lines before.
  std::string Where(std::size_t offset, std::size_t linesOn = 0) const;
  std::string Where(std::string_view piece) const { return this->Where(this->OffsetOf(piece)); }

  octant::Error HasChanged() const {
    return octant::Error{this->FileName + " has changed. Use Reload Files."};
  }

private:
  void Decode();
  void DropEndMarks();
  void Hold(Span span);
  void Copy(Span span, char* target) const;

  std::string FileName;
  std::optional<InputFile> Stream;
  /// The text is between these in the stream, or in `Decoded` if there is none.
  std::size_t Start = 0, End;
  std::string Decoded;
  std::string First;

  std::string Memory;
  std::size_t Offset = 0;
  std::string_view Content;
};

/// The start of a message about a line.
inline std::string AtLine(const std::string& fileName, std::size_t line) {
  return fileName + ", line " + std::to_string(line) + ": ";
}

} // namespace vtkOctant
