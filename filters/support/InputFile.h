// A file that many threads read at once, each at an offset of its own.
#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <string>

#include "execution/error.h"

namespace vtkOctant {

octant::Error CannotRead(const std::filesystem::path& file, const std::string& reason);

/// Repeats `move(done)`, a pread or a pwrite, until `size` bytes have moved. Returns 0, or errno,
/// or ENODATA if no more would move.
template <class Move>
int MoveAll(std::size_t size, Move move) {
  for (std::size_t done = 0; done < size;) {
    const auto moved = move(done);
    if (moved > 0) {
      done += moved;
    } else if (moved == 0 || errno != EINTR) {
      return moved == 0 ? ENODATA : errno;
    }
  }
  return 0;
}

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
  /// False if the file ends sooner. Throws on any other failure.
  bool Read(std::size_t offset, std::size_t size, void* target) const;

private:
  std::filesystem::path Path;
  int Descriptor;
  std::size_t Bytes = 0;
};

} // namespace vtkOctant
