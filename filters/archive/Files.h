// Files that many threads read or write at once, each at an offset of its own.
#pragma once

#include <cstddef>
#include <filesystem>

namespace vtkOctant {

/// Stays the same file if another takes its name. It is not mapped, since that would end the
/// process if the file became shorter.
class InputFile {
public:
  /// Throws unless it is a regular file that can be read.
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  void operator=(const InputFile&) = delete;

  std::size_t Size() const { return this->Bytes; }
  /// False if not all could be read.
  bool Read(std::size_t offset, std::size_t size, void* target) const;

private:
  int Descriptor;
  std::size_t Bytes = 0;
};

/// Is written under a temporary name beside `path`. Until Commit, a file at `path` is untouched.
class ReplacingFile {
public:
  explicit ReplacingFile(const std::filesystem::path& path);
  /// Removes the temporary file.
  ~ReplacingFile();
  ReplacingFile(const ReplacingFile&) = delete;
  void operator=(const ReplacingFile&) = delete;

  /// Returns errno, or 0.
  int Write(std::size_t offset, std::size_t size, const void* source) const;
  /// Throws, with the system's words for `error`, unless that is 0.
  void Check(int error) const;
  void Commit();

private:
  std::filesystem::path Target, Temporary;
  int Descriptor = -1;
  std::size_t SizeLimit = 0;
};

} // namespace vtkOctant
