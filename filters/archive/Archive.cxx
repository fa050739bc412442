#include "archive/Archive.h"

#include "archive/ArraySections.h"
#include "archive/Objects.h"

namespace vtkOctant {
namespace {

/// Trees up to this size are checked when the file is opened, which then costs next to nothing.
/// Larger ones are when a filter loads them.
constexpr std::size_t MostTreeBytesChecked = std::size_t{64} << 20;

void CheckBlocks(const Blocks& data) {
  for (const Block& block : data.Parts) {
    CheckConsistency(block.Data);
  }
}

template <class Read>
auto NamingDamage(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const Malformed& error) {
    throw octant::Error(path.string() + " is damaged: " + error.what() +
                        ". Copy or save it again.");
  }
}

/// Reports the share of the file that has been read.
class ReportingCursor final : public SectionCursor {
public:
  ReportingCursor(const SectionReader& file, const octant::Progress& progress)
      : SectionCursor(file, 0), Progress(progress), Total(file.BytesFrom(0)) {}

  void take(octant::Device& device, void* target) override {
    this->Done += this->nextBytes();
    SectionCursor::take(device, target);
    octant::report(this->Progress,
                   static_cast<double>(this->Done) / static_cast<double>(this->Total + 1));
  }

private:
  const octant::Progress& Progress;
  std::size_t Total, Done = 0;
};

Disassembly Disassemble(const Blocks& data, const std::filesystem::path& path) {
  try {
    Disassembly parts(data.Whole);
    CheckBlocks(data);
    // For the reader's rules on blocks.
    Decode(Encode(parts.Root));
    return parts;
  } catch (const Malformed& error) {
    throw octant::Error("Cannot write " + path.string() + ": " + error.what() + ".");
  }
}

} // namespace

void WriteArchive(Job& job, const TreeChoice& trees, const std::filesystem::path& path) {
  const Disassembly parts = Disassemble(job.Input, path);
  SectionWriter file(path);
  PutBytes(Encode(parts.Root), file);
  for (std::size_t index = 0; index < parts.Arrays.size(); ++index) {
    WriteArray(parts.Arrays[index], file);
    octant::report(job.Progress,
                   0.3 * static_cast<double>(index + 1) / static_cast<double>(parts.Arrays.size()));
  }
  const octant::Progress overall = job.Progress;
  job.Progress = octant::portion(overall, 0.3, 0.9);
  SaveTrees(job, trees, file);
  octant::report(overall, 0.9);
  file.Commit();
}

Archive ReadArchive(const std::filesystem::path& path, const octant::Progress& progress) {
  return NamingDamage(path, [&]() -> Archive {
    const auto file = std::make_shared<const SectionReader>(path);
    ReportingCursor sections(*file, progress);
    const auto data = ReadObject(Decode(TakeBytes(sections)), sections);
    const Blocks blocks(data);
    CheckBlocks(blocks);

    const std::size_t firstOfTrees = sections.Position();
    if (file->BytesFrom(firstOfTrees) <= MostTreeBytesChecked) {
      while (sections.Position() < file->Count()) {
        TakeBytes(sections);
      }
    }
    return {data, OfferTrees(file, firstOfTrees, blocks)};
  });
}

ArchiveOutline ReadOutline(const std::filesystem::path& path) {
  return NamingDamage(path, [&]() -> ArchiveOutline {
    const SectionReader file(path);
    SectionCursor sections(file, 0);
    const ObjectRecord root = Decode(TakeBytes(sections));
    return {EmptyObject(root), ReadGridOutline(root, file)};
  });
}

} // namespace vtkOctant
