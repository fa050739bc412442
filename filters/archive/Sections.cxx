#include "archive/Sections.h"

#include <atomic>

#include <xxhash.h>

#include "archive/Encoding.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

/// A chunk is still in the core's cache when it is hashed.
constexpr std::size_t ChunkBytes = std::size_t{256} << 10;

/// Has a device move a run of bytes in whole chunks, by making them the elements of a transfer.
/// `transfer(offset, count, elementBytes, copy)` is the upload or download of a part of the run,
/// and `move(offset, size, chunk)` the file's side for one chunk. Returns the run's checksum.
template <class Transfer, class Move>
std::uint64_t MoveInChunks(std::size_t bytes, Transfer transfer, Move move) {
  std::vector<std::uint64_t> hashes(octant::divideUp(bytes, ChunkBytes));
  const auto moveChunks = [&](std::size_t start, std::size_t total, std::size_t size) {
    transfer(start * ChunkBytes, total, size, [&](std::size_t first, std::size_t count, void* run) {
      for (std::size_t index = 0; index < count; ++index) {
        char* chunk = static_cast<char*>(run) + index * size;
        move((start + first + index) * ChunkBytes, size, chunk);
        hashes[start + first + index] = XXH3_64bits(chunk, size);
      }
    });
  };
  if (bytes >= ChunkBytes) {
    moveChunks(0, bytes / ChunkBytes, ChunkBytes);
  }
  if (bytes % ChunkBytes > 0) {
    moveChunks(bytes / ChunkBytes, 1, bytes % ChunkBytes);
  }
  return XXH3_64bits(hashes.data(), hashes.size() * sizeof(std::uint64_t));
}

template <class Move>
std::uint64_t DownloadInChunks(octant::Device& device, const void* run, std::size_t bytes,
                               Move move) {
  const auto download = [&](std::size_t offset, std::size_t count, std::size_t size,
                            const octant::ChunkCopy& copy) {
    device.download(static_cast<const char*>(run) + offset, count, size, copy, {});
  };
  return MoveInChunks(bytes, download, move);
}

std::string_view BytesOfTable(const std::vector<SectionEntry>& table) {
  return {reinterpret_cast<const char*>(table.data()), table.size() * sizeof(SectionEntry)};
}

FileHeader ReadHeader(const InputFile& file, const std::string& name) {
  FileHeader header{};
  const bool isWhole = file.Read(0, sizeof(header), &header);
  if (header.Magic != FileHeader::OctantMagic) {
    throw octant::Error(name + (file.Size() == 0 ? " is empty." : " is not an .octant file."));
  }
  if (isWhole && header.Version != FileHeader::CurrentVersion) {
    throw octant::Error(name + " is in version " + std::to_string(header.Version) +
                        " of the format, but this Octant reads version 1. The file is damaged, or "
                        "needs a later release.");
  }
  if (!isWhole || file.Size() < header.FileSize) {
    throw octant::Error(name + " is cut short: it has " + std::to_string(file.Size()) +
                        (isWhole ? " of " + std::to_string(header.FileSize) : "") +
                        " bytes. Copy or save it again.");
  }
  Expect(file.Size() == header.FileSize, "it is longer than its header says");
  return header;
}

} // namespace

std::uint64_t ChecksumOf(std::string_view bytes) {
  return DownloadInChunks(octant::cpuDevice(), bytes.data(), bytes.size(), [](auto...) {});
}

void PutBytes(std::string_view bytes, octant::Saver& sections) {
  sections.put(octant::cpuDevice(), bytes.data(), bytes.size());
}

std::string TakeBytes(octant::Loader& sections) {
  RequireRoom(sections.nextBytes());
  std::string bytes(sections.nextBytes(), '\0');
  sections.take(octant::cpuDevice(), bytes.data());
  return bytes;
}

void RequireRoom(std::size_t count, std::size_t bytesEach) {
  RequireMemory(count, bytesEach, "Use a machine with more.");
}

void SectionWriter::put(octant::Device& device, const void* run, std::size_t bytes) {
  // Throwing would leave a transfer half done.
  std::atomic<int> error = 0;
  const auto write = [&](std::size_t offset, std::size_t size, const char* chunk) {
    if (const int own = error == 0 ? this->File.Write(this->End + offset, size, chunk) : 0) {
      error = own;
    }
  };
  this->Table.push_back({bytes, DownloadInChunks(device, run, bytes, write)});
  this->End += bytes;
  this->File.Check(error);
}

void SectionWriter::Commit() {
  const std::string_view table = BytesOfTable(this->Table);
  const FileHeader header{FileHeader::OctantMagic, FileHeader::CurrentVersion,
                          this->End + table.size(), this->Table.size(), ChecksumOf(table)};
  this->File.Check(this->File.Write(this->End, table.size(), table.data()));
  this->File.Check(this->File.Write(0, sizeof(header), &header));
  this->File.Commit();
}

SectionReader::SectionReader(const std::filesystem::path& path)
    : FileName(path.string()), File(path) {
  const FileHeader header = ReadHeader(this->File, this->FileName);
  std::size_t room = header.FileSize - sizeof(header);
  Expect(header.SectionCount <= room / sizeof(SectionEntry), "its table is larger than the file");
  RequireRoom(header.SectionCount, sizeof(SectionEntry));
  this->Table.resize(header.SectionCount);
  const std::string_view table = BytesOfTable(this->Table);
  room -= table.size();
  Expect(this->File.Read(sizeof(header) + room, table.size(), this->Table.data()) &&
             ChecksumOf(table) == header.TableChecksum,
         "the checksum of its table is wrong");
  for (const SectionEntry& section : this->Table) {
    Expect(section.Size <= room, "its sections are larger than the file");
    room -= section.Size;
    this->Places.Append(section.Size);
  }
  Expect(room == 0, "its sections are smaller than the file");
}

std::size_t SectionReader::SizeOf(std::size_t section) const {
  Expect(section < this->Count(), "a section is missing");
  return this->Table[section].Size;
}

void SectionReader::Read(std::size_t section, octant::Device& device, void* target) const {
  const std::size_t bytes = this->SizeOf(section);
  const std::size_t start = sizeof(FileHeader) + this->Places.Start(section);
  const auto upload = [&](std::size_t offset, std::size_t count, std::size_t size,
                          const octant::ChunkCopy& copy) {
    device.upload(static_cast<char*>(target) + offset, count, size, copy, {});
  };
  std::atomic<bool> failed = false;
  const auto read = [&](std::size_t offset, std::size_t size, char* chunk) {
    if (!this->File.Read(start + offset, size, chunk)) {
      failed = true;
    }
  };
  const std::uint64_t checksum = MoveInChunks(bytes, upload, read);
  Expect(!failed, "a section cannot be read");
  Expect(checksum == this->Table[section].Checksum, "the checksum of a section is wrong");
}

} // namespace vtkOctant
