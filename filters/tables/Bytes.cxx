#include "tables/Bytes.h"

#include <algorithm>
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

} // namespace vtkOctant
