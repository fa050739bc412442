#include "archive/Files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <string>
#include <system_error>

#include "execution/error.h"

namespace vtkOctant {
namespace {

int ErrorOf(int status) { return status < 0 ? errno : 0; }

/// Repeats `move(done)`, a pread or a pwrite, until `size` bytes have moved. Returns errno, or 0.
template <class Move>
int MoveAll(std::size_t size, Move move) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = move(done);
    if (moved > 0) {
      done += moved;
    } else if (moved == 0 || errno != EINTR) {
      return moved == 0 ? EIO : errno;
    }
  }
  return 0;
}

} // namespace

// Without O_NONBLOCK, opening a pipe would wait for its writer.
InputFile::InputFile(const std::filesystem::path& path)
    : Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (this->Descriptor < 0) {
    const std::string reason = std::generic_category().message(errno);
    throw octant::Error("Cannot read " + path.string() + ": " + reason + ".");
  }
  struct stat facts {};
  if (fstat(this->Descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
    close(this->Descriptor);
    throw octant::Error("Cannot read " + path.string() + ": it is not a regular file.");
  }
  this->Bytes = facts.st_size;
}

InputFile::~InputFile() { close(this->Descriptor); }

bool InputFile::Read(std::size_t offset, std::size_t size, void* target) const {
  return MoveAll(size, [&](std::size_t done) {
           return pread(this->Descriptor, static_cast<char*>(target) + done, size - done,
                        static_cast<off_t>(offset + done));
         }) == 0;
}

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
