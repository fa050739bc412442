#include "tables/Bulk.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <numeric>

#include "tables/Cursor.h"
#include "tables/Lines.h"

namespace vtkOctant {
namespace {

constexpr std::size_t BlockBytes = std::size_t{128} << 10;
/// The blocks between two reports of progress.
constexpr std::size_t WaveSize = 256;

} // namespace

BulkReader::BulkReader(const TextFile& file, const Layout& layout,
                       const std::vector<std::string_view>& parts)
    : File(file), Shape(layout) {
  for (const std::string_view part : parts) {
    // Separators at the very end stay, since they stand for empty fields.
    std::string_view after = part.substr(TrimEnd(part).size());
    TakeLine(after);
    this->AddBlocks(Before(part, after));
    this->PartSlots.Append(this->BlockSlots.Total() - this->PartSlots.Total());
  }
}

void BulkReader::AddBlocks(std::string_view part) {
  struct Piece {
    std::string_view Text;
    std::size_t Lines = 0;
    std::size_t Quotes = 0;
  };
  std::vector<Piece> pieces;
  while (!part.empty()) {
    const std::string_view rest = AfterLines(part.substr(std::min(BlockBytes, part.size())), 1);
    pieces.push_back({Before(part, rest)});
    part = rest;
  }
  tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t index) {
    Piece& piece = pieces[index];
    piece.Lines = CountLines(piece.Text);
    piece.Quotes = CountQuotes(piece.Text);
  });

  // A block does not end within quotes, where a line break is part of a field.
  Piece block;
  for (const Piece& piece : pieces) {
    const char* start = block.Text.empty() ? piece.Text.data() : block.Text.data();
    block = {{start, block.Text.size() + piece.Text.size()},
             block.Lines + piece.Lines,
             block.Quotes + piece.Quotes};
    if (block.Quotes % 2 == 0 || &piece == &pieces.back()) {
      this->Blocks.push_back(block.Text);
      this->BlockSlots.Append(block.Lines);
      block = {};
    }
  }
}

std::size_t BulkReader::ReadBlock(std::size_t block, const Targets& targets) const {
  std::size_t slot = this->BlockSlots.Start(block);
  for (Cursor row(this->File, this->Shape, this->Blocks[block]); row.NextRow(); ++slot) {
    for (const NumberTarget& column : targets.Numbers) {
      column.Values[slot * column.Stride] = column.IsRequired
                                                ? row.Number(column.Place, column.Name)
                                                : row.NumberOrNaN(column.Place, column.Name);
    }
    for (const TextTarget& column : targets.Texts) {
      if (row.HasValue(column.Place)) {
        column.Values[slot] = row.Text(column.Place, column.Name);
      }
    }
  }
  return slot - this->BlockSlots.Start(block);
}

std::optional<std::vector<std::size_t>> BulkReader::Read(const Targets& targets,
                                                         const octant::Progress& progress) const {
  const std::size_t count = this->Blocks.size();
  std::vector<std::size_t> rowCounts(count);
  std::vector<std::exception_ptr> faults(count);
  // Any faulty block. Those after it need not be read.
  std::atomic<std::size_t> faulty = count;
  for (std::size_t first = 0; first < count && faulty == count; first += WaveSize) {
    octant::report(progress, static_cast<double>(first) / static_cast<double>(count));
    tbb::parallel_for(first, std::min(first + WaveSize, count), [&](std::size_t block) {
      try {
        rowCounts[block] = block < faulty ? this->ReadBlock(block, targets) : 0;
      } catch (const octant::Error&) {
        faults[block] = std::current_exception();
        faulty = block;
      }
    });
  }
  Ranges rows;
  for (std::size_t block = 0; block < count; ++block) {
    if (faults[block]) {
      std::rethrow_exception(faults[block]);
    }
    rows.Append(rowCounts[block]);
  }
  octant::report(progress, 1);

  if (rows.Total() == this->BlockSlots.Total()) {
    return std::nullopt;
  }
  std::vector<std::size_t> used(rows.Total());
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t block) {
    std::size_t* first = used.data() + rows.Start(block);
    std::iota(first, first + rows.Size(block), this->BlockSlots.Start(block));
  });
  return used;
}

} // namespace vtkOctant
