#include "support/InputFile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace vtkOctant {

octant::Error CannotRead(const std::filesystem::path& file, const std::string& reason) {
  return octant::Error{"Cannot read " + file.string() + ": " + reason + "."};
}

// Without O_NONBLOCK, opening a pipe would wait for its writer.
InputFile::InputFile(const std::filesystem::path& path)
    : Path(path), Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (this->Descriptor < 0) {
    throw CannotRead(path, std::generic_category().message(errno));
  }
  struct stat facts {};
  if (fstat(this->Descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
    close(this->Descriptor);
    throw CannotRead(path, "it is not a regular file");
  }
  this->Bytes = facts.st_size;
}

InputFile::~InputFile() { close(this->Descriptor); }

bool InputFile::Read(std::size_t offset, std::size_t size, void* target) const {
  const int error = MoveAll(size, [&](std::size_t done) {
    return pread(this->Descriptor, static_cast<char*>(target) + done, size - done,
                 static_cast<off_t>(offset + done));
  });
  if (error != 0 && error != ENODATA) {
    throw CannotRead(this->Path, std::generic_category().message(error));
  }
  return error == 0;
}

} // namespace vtkOctant
