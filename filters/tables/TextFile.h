// A text file, mapped into memory, so that only what is looked at is read.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "execution/error.h"

namespace vtkOctant {

/// A file is binary, or in an encoding that is not known.
class NotText : public octant::Error {
public:
  using Error::Error;
};

/// Keep one only while reading: another program may shorten the file under the mapping.
class TextFile {
public:
  /// Throws if the file cannot be read, or is not text.
  explicit TextFile(const std::filesystem::path& file);
  TextFile(const TextFile&) = delete;
  void operator=(const TextFile&) = delete;

  const std::string& Name() const { return this->FileName; }

  /// Without a byte-order mark, and with UTF-16 turned into UTF-8. Other encodings pass, since
  /// they spell numbers as UTF-8 does.
  std::string_view Text() const { return this->Content; }

  /// The start of a message about the line that is `linesOn` below the start of a part of the text.
  /// It counts all the lines before.
  std::string Where(std::string_view part, std::size_t linesOn = 0) const;

private:
  void Map();
  void Decode();

  std::string FileName;
  std::shared_ptr<void> Mapping;
  std::string Decoded;
  std::string_view Content;
};

/// The start of a message about a line.
inline std::string AtLine(const std::string& fileName, std::size_t line) {
  return fileName + ", line " + std::to_string(line) + ": ";
}

} // namespace vtkOctant
