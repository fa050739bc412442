// The outer layer of an .octant file: a header, runs of bytes, and a table of their sizes and
// checksums. See docs/format.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "archive/ReplacingFile.h"
#include "storage/store.h"
#include "support/InputFile.h"
#include "support/Ranges.h"

namespace vtkOctant {

struct SectionEntry {
  std::uint64_t Size, Checksum;
};

struct FileHeader {
  static constexpr std::uint64_t OctantMagic = 0x0a544e4154434f89; // "\x89OCTANT\n"
  static constexpr std::uint64_t CurrentVersion = 1;

  std::uint64_t Magic, Version, FileSize, SectionCount, TableChecksum;
};

/// Of a section, or of the table.
std::uint64_t ChecksumOf(std::string_view bytes);

void PutBytes(std::string_view bytes, octant::Saver& sections);
std::string TakeBytes(octant::Loader& sections);

/// Throws unless the host has room for what a file holds.
void RequireRoom(std::size_t count, std::size_t bytesEach = 1);

/// Each run that is put becomes a section.
class SectionWriter final : public octant::Saver {
public:
  explicit SectionWriter(const std::filesystem::path& path) : File(path) {}

  void put(octant::Device& device, const void* run, std::size_t bytes) override;
  std::size_t Count() const { return this->Table.size(); }

  /// Only now does the file get its name.
  void Commit();

private:
  ReplacingFile File;
  std::vector<SectionEntry> Table;
  std::size_t End = sizeof(FileHeader);
};

/// May be read from many threads at once. Its sections are known to lie within the file.
class SectionReader {
public:
  /// Throws Malformed, or another Error if the file is foreign, cut short or of a later version.
  explicit SectionReader(const std::filesystem::path& path);

  const std::string& Name() const { return this->FileName; }
  std::size_t Count() const { return this->Table.size(); }
  /// Of the sections from `first` on.
  std::size_t BytesFrom(std::size_t first) const {
    return this->Places.Total() - this->Places.Start(first);
  }

  // These throw Malformed if there is no such section, or if its checksum is wrong.
  std::size_t SizeOf(std::size_t section) const;
  /// `target` is memory of `device`.
  void Read(std::size_t section, octant::Device& device, void* target) const;

private:
  std::string FileName;
  InputFile File;
  std::vector<SectionEntry> Table;
  Ranges Places;
};

/// Takes one section after another from a file, which must outlive it.
class SectionCursor : public octant::Loader {
public:
  SectionCursor(const SectionReader& file, std::size_t first) : File(file), Next(first) {}

  std::size_t nextBytes() const override { return this->File.SizeOf(this->Next); }
  void take(octant::Device& device, void* target) override {
    this->File.Read(this->Next++, device, target);
  }
  std::size_t Position() const { return this->Next; }

private:
  const SectionReader& File;
  std::size_t Next;
};

} // namespace vtkOctant
