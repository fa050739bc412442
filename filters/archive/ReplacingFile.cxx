#include "archive/ReplacingFile.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <string>
#include <system_error>

#include "support/InputFile.h"

namespace vtkOctant {
namespace {

int ErrorOf(int status) { return status < 0 ? errno : 0; }

} // namespace

ReplacingFile::ReplacingFile(const std::filesystem::path& path) : Target(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists) {
    // Renaming asks only the folder, and would replace a device, a read-only file or a link.
    if (!S_ISREG(old.st_mode)) {
      throw octant::Error("Cannot write " + path.string() + ": it is not a regular file.");
    }
    this->Check(ErrorOf(access(path.c_str(), W_OK)));
    this->Target = canonical(path);
  }
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  this->SizeLimit = limit.rlim_cur;

  this->Temporary =
      this->Target.parent_path() / (".octant-" + std::to_string(std::random_device()()) + ".tmp");
  const mode_t mode = exists ? old.st_mode & ACCESSPERMS : DEFFILEMODE;
  this->Descriptor = open(this->Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  this->Check(ErrorOf(this->Descriptor));
  if (exists) {
    fchmod(this->Descriptor, mode);
  }
}

ReplacingFile::~ReplacingFile() {
  close(this->Descriptor);
  unlink(this->Temporary.c_str());
}

int ReplacingFile::Write(std::size_t offset, std::size_t size, const void* source) const {
  // The system's own answer is a signal that ends the process.
  if (offset + size > this->SizeLimit) {
    return EFBIG;
  }
  return MoveAll(size, [&](std::size_t done) {
    return pwrite(this->Descriptor, static_cast<const char*>(source) + done, size - done,
                  static_cast<off_t>(offset + done));
  });
}

void ReplacingFile::Check(int error) const {
  if (error != 0) {
    throw octant::Error("Cannot write " + this->Target.string() + ": " +
                        std::generic_category().message(error) +
                        ". Any earlier file of that name is intact.");
  }
}

void ReplacingFile::Commit() {
  this->Check(ErrorOf(fsync(this->Descriptor)));
  this->Check(ErrorOf(rename(this->Temporary.c_str(), this->Target.c_str())));
  // This makes the new name last. Where a folder cannot be synced, a crash leaves the old file.
  const int folder = open(absolute(this->Target).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

} // namespace vtkOctant
