// A file that many threads write at once, each at an offset of its own.
#pragma once

#include <cstddef>
#include <filesystem>

namespace vtkOctant {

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
