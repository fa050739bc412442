#include "tables/Bulk.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <numeric>

#include "tables/Cursor.h"
#include "tables/PlainRows.h"

namespace vtkOctant {
namespace {

/// The blocks between two reports of progress.
constexpr std::size_t WaveSize = 256;

void ReadValues(const Cursor& row, const Targets& targets, std::size_t slot) {
  for (const NumberTarget& column : targets.Numbers) {
    column.Values[slot * column.Stride] = column.IsRequired
                                              ? row.Number(column.Place, column.Name)
                                              : row.NumberOrNaN(column.Place, column.Name);
  }
  for (const TextTarget& column : targets.Texts) {
    column.Values[slot] = row.HasValue(column.Place) ? row.Text(column.Place, column.Name) : "";
  }
}

} // namespace

BulkReader::BulkReader(const TextFile& file, const Layout& layout, std::vector<RowBlock> blocks)
    : File(file), Shape(layout), Blocks(std::move(blocks)) {
  for (const RowBlock& block : this->Blocks) {
    this->Slots.Append(block.Lines);
  }
}

std::size_t BulkReader::ReadBlock(std::size_t block, const Targets& targets,
                                  std::string& buffer) const {
  const Span span = this->Blocks[block].Text;
  const PlainRows plain(this->Shape, targets);
  Cursor row(this->File, this->Shape, this->File.Read(span, buffer), span.Begin);
  const std::size_t first = this->Slots.Start(block);
  const std::size_t last = first + this->Slots.Size(block);
  for (std::size_t slot = first;; ++slot) {
    slot += row.SkipRows([&](std::string_view& text) { return plain.Take(text, slot, last); });
    if (!row.NextRow()) {
      return slot - first;
    }
    // The lines were counted in an earlier read.
    if (slot == last) {
      throw this->File.HasChanged();
    }
    ReadValues(row, targets, slot);
  }
}

std::optional<std::vector<std::size_t>> BulkReader::Read(const Targets& targets,
                                                         const octant::Progress& progress) const {
  const std::size_t count = this->Blocks.size();
  std::vector<std::size_t> rowCounts(count);
  std::vector<std::exception_ptr> faults(count);
  tbb::enumerable_thread_specific<std::string> buffers;
  // Any faulty block. Those after it need not be read.
  std::atomic<std::size_t> faulty = count;
  for (std::size_t first = 0; first < count && faulty == count; first += WaveSize) {
    octant::report(progress, static_cast<double>(first) / static_cast<double>(count));
    tbb::parallel_for(first, std::min(first + WaveSize, count), [&](std::size_t block) {
      try {
        rowCounts[block] = block < faulty ? this->ReadBlock(block, targets, buffers.local()) : 0;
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

  if (rows.Total() == this->Slots.Total()) {
    return std::nullopt;
  }
  std::vector<std::size_t> used(rows.Total());
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t block) {
    std::size_t* first = used.data() + rows.Start(block);
    std::iota(first, first + rows.Size(block), this->Slots.Start(block));
  });
  return used;
}

} // namespace vtkOctant
